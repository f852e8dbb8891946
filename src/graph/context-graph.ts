import { appendTo, present, remember } from "../collections.js";
import type { Corpus } from "../documents/corpus.js";
import { contains } from "../documents/phrases.js";
import type { Passage, Sentence } from "../documents/types.js";
import { contentId } from "../hash.js";
import { Entities } from "./entities.js";
import { distrustOf, mayBeUsed, statedQualifier } from "./fact-checks.js";
import { isListed, locateMention, tidyArgument } from "./mentions.js";
import { meaningOf } from "./relations.js";
import type { Argument, Entity, Fact, FactText } from "./types.js";

/** Raise this when the same replies would give another graph, so that stored graphs are rebuilt. */
export const GRAPH_VERSION = 1;

/** A fact as the model gave it. `sentence` counts from the start of the passage. */
export interface ExtractedFact extends FactText {
  sentence: number;
  doubt: number;
}

/** What reading added, for the store to write. */
export interface GraphChange {
  entities: Entity[];
  facts: Fact[];
  mentions: { entity: Entity; sentence: Sentence }[];
}

/** The entities and facts of the passages read so far. */
export class ContextGraph {
  readonly facts = new Map<string, Fact>();
  readonly readPassages = new Set<Passage>();
  readonly #entities: Entities;
  readonly #factsByEntity = new Map<Entity, Fact[]>();
  /** Mentions that the index found in passages not yet read. */
  readonly #waiting = new Map<Passage, GraphChange["mentions"]>();
  #change: GraphChange = { entities: [], facts: [], mentions: [] };

  constructor(
    readonly corpus: Corpus,
    /** A fact that the model doubts more than this is distrusted. Without a limit, the graph is unchecked. */
    private readonly mostDoubt: number | undefined,
  ) {
    this.#entities = new Entities(corpus);
  }

  /** In an unchecked graph every fact is trusted and every tree of facts is a chain, as in the paper. */
  get isChecked(): boolean {
    return this.mostDoubt !== undefined;
  }

  get entities(): Entity[] {
    return [...this.#factsByEntity.keys()];
  }

  entity(id: string): Entity {
    return present(this.#entities.byId.get(id), `entity ${id}`);
  }

  fact(id: string): Fact {
    return present(this.facts.get(id), `fact ${id}`);
  }

  factsAbout(entity: Entity): Fact[] {
    return this.#factsByEntity.get(entity) ?? [];
  }

  /** The same fact as other sentences state it. */
  restatementsOf(fact: Fact): Fact[] {
    const pair = [fact.subject.entity, fact.object.entity];
    return this.factsAbout(fact.subject.entity).filter(
      (other) =>
        other.sentence !== fact.sentence &&
        other.distrust === null &&
        pair.includes(other.subject.entity) &&
        pair.includes(other.object.entity) &&
        meaningOf(other.relation).sense === meaningOf(fact.relation).sense,
    );
  }

  /** Returns the facts that had to be dropped, because their arguments are not two things in the text. */
  addPassage(passage: Passage, extracted: ExtractedFact[]): ExtractedFact[] {
    this.readPassages.add(passage);
    for (const mention of this.#waiting.get(passage) ?? []) this.#change.mentions.push(mention);
    this.#waiting.delete(passage);
    return extracted.filter(
      (line) => !this.#addFact(line, present(passage.sentences[line.sentence], "a sentence")),
    );
  }

  takeChange(): GraphChange {
    const change = this.#change;
    this.#change = { entities: [], facts: [], mentions: [] };
    return change;
  }

  #addFact({ relation, doubt, ...line }: ExtractedFact, sentence: Sentence): boolean {
    const subject = this.#argument(line.subject, sentence);
    const object = this.#argument(line.object, sentence);
    if (!subject || !object || subject.entity === object.entity) return false;

    const id = contentId(sentence.id, subject.entity.id, relation, object.entity.id);
    if (this.facts.has(id)) return true;
    const qualifier = statedQualifier(line.qualifier, sentence);
    const stated = { id, subject, relation, object, qualifier, sentence, doubt };
    const distrust = this.mostDoubt === undefined ? null : distrustOf(stated, this.mostDoubt);
    // A whole does not consist of just one of its listed parts.
    const isPartial = object.isListed && /\b(?:consist|compris|composed|made up)/.test(relation);
    const fact = { ...stated, relation: isPartial ? "includes" : relation, distrust };
    this.facts.set(id, fact);
    this.#change.facts.push(fact);
    for (const { entity, mention } of [subject, object]) {
      remember(this.#factsByEntity, entity, () => this.#introduce(entity)).push(fact);
      // A wrong antecedent is the model's commonest mistake, and would link the title to everything.
      if (mayBeUsed(fact) || contains(sentence.span, mention))
        this.#change.mentions.push({ entity, sentence });
    }
    return true;
  }

  #argument(argument: string, sentence: Sentence): Argument | undefined {
    const written = tidyArgument(argument);
    const mention = locateMention(written, sentence);
    if (!mention) return undefined;
    return {
      entity: this.#entities.resolve(mention, written, sentence),
      mention,
      isListed: isListed(mention, sentence),
    };
  }

  /** A sentence that names two entities links them, even if the model drew no fact from it. */
  #introduce(entity: Entity): Fact[] {
    this.#change.entities.push(entity);
    if (entity.kind === "vague" || entity.hasNamesake) return [];
    for (const sentence of this.corpus.sentencesWith(entity.name)) {
      if (this.readPassages.has(sentence.passage)) this.#change.mentions.push({ entity, sentence });
      else appendTo(this.#waiting, sentence.passage, { entity, sentence });
    }
    return [];
  }
}
