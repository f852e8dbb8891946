import { remember, unique } from "../collections.js";
import type { Corpus } from "../documents/corpus.js";
import { contains, fold, hasPhrase } from "../documents/phrases.js";
import type { Sentence, Span } from "../documents/types.js";
import { stemOf, wordsOf } from "../documents/words.js";
import { contentId } from "../hash.js";
import { kindOf } from "./entity-kinds.js";
import { type DocumentNames, namesIn } from "./names.js";
import { type BearerAt, findBearers } from "./namesakes.js";
import type { Entity, EntityKind } from "./types.js";

/** After these words a bare name is a place or a thing, whoever else bears it. */
const NOT_A_PERSON_AFTER = /\b(?:in|at|near|the|across|throughout) $/i;

/**
 * Merges mentions into entities. An entity's id follows from the documents' text alone,
 * so it is the same whichever passages have been read, and in whatever order.
 */
export class Entities {
  readonly byId = new Map<string, Entity>();
  readonly #corpus: Corpus;
  readonly #bearers = new Map<string, BearerAt | undefined>();

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
  }

  /** The entity that `mention` stands for when `sentence` speaks of it. `written` is the model's wording. */
  resolve(mention: Span, written: string, sentence: Sentence): Entity {
    const names = namesIn(sentence.passage.document);
    const body = /\bthe $/i.test(textBefore(mention, sentence))
      ? names.bodyCalled(mention.text, mention.start)
      : undefined;
    // In mid-sentence a capital is meant, whatever the dictionary says of the word.
    const mayBeCommon =
      /(?:^|\n|[.!?:"“] ?)$/.test(textBefore(mention, sentence)) ||
      sentence.passage.headings.some((heading) => contains(heading, mention));
    const isCommonWord = (word: string) => mayBeCommon && names.isCommonWord(word);
    const mentionKind =
      body || names.bearersOf(mention.text).length > 0 ? "name" : kindOf(mention.text, isCommonWord);
    const full =
      body ?? (mentionKind === "name" ? fullName(written, mention, sentence, names) : mention.text);
    const longForm = names.longForm(full) ?? full;
    const kind = names.abbreviation(longForm) ? "name" : mentionKind;

    const bearerAt =
      kind === "name" ? remember(this.#bearers, full, () => findBearers(this.#corpus, full)) : undefined;
    const offset = contains(sentence.span, mention) ? mention.start : sentence.span.start;
    const id = contentId(keyOf(longForm, kind), bearerAt?.(sentence, offset));

    const name = full.length > mention.text.length ? full : asInMidSentence(mention.text, kind, isCommonWord);
    const entity = remember(this.byId, id, () => ({
      id,
      name,
      kind,
      aliases: [],
      hasNamesake: Boolean(bearerAt),
    }));
    const forms = [
      mention.text,
      full,
      longForm,
      names.abbreviation(longForm),
      kind === "name" && names.surname(full),
    ];
    for (const form of forms) {
      const isKnown = form && [entity.name, ...entity.aliases].some((known) => fold(known) === fold(form));
      if (form && !isKnown) entity.aliases.push(form);
    }
    return entity;
  }
}

const textBefore = ({ start }: Span, { passage }: Sentence) =>
  passage.document.text.slice(Math.max(0, start - 12), start);

/** Expands "Scott" to "Tony Scott" where the document leaves no doubt. */
function fullName(written: string, mention: Span, sentence: Sentence, names: DocumentNames): string {
  const name = names.usualName(hasPhrase(mention.text, written) ? mention.text : written);
  const { sentences, headings } = sentence.passage;
  if (NOT_A_PERSON_AFTER.test(textBefore(mention, sentence))) return name;

  const earlier = names.bearersOf(name).filter(({ start }) => start <= mention.start);
  const isNearby = ({ start }: { start: number }) =>
    [...headings, ...sentences.map(({ span }) => span)].some((span) => contains(span, { start, end: start }));
  for (const bearers of [earlier, earlier.filter(isNearby)]) {
    const [only, another] = unique(bearers.map((bearer) => bearer.name));
    if (only && !another) return only;
  }
  return name;
}

function keyOf(name: string, kind: EntityKind): string {
  const words = name.match(/[\p{L}\p{M}\p{N}]+[+#]*|[$£€¥%]|^-(?=\d)/gu) ?? [];
  const last = words.at(-1) ?? "";
  const key = words.map(fold);
  // A term's singular and plural are one thing; "Adam" and "Adams" are not.
  if (kind !== "name" && wordsOf(last).length > 0 && last.endsWith("s")) key[key.length - 1] = singular(last);
  return key.join(" ").replace(/^(?:the|an?) /, "");
}

function singular(plural: string): string {
  const lower = plural.toLowerCase();
  const candidates = [
    lower.replace(/ies$/, "y"),
    lower.replace(/(?<=ss|x|ch|sh)es$/, ""),
    lower.slice(0, -1),
  ];
  return candidates.find((word) => word !== lower && stemOf(word) === stemOf(lower)) ?? lower;
}

function asInMidSentence(text: string, kind: EntityKind, isCommonWord: (word: string) => boolean): string {
  const [first = ""] = wordsOf(text);
  const isOnlyOpening =
    kind !== "name" && kind !== "date" && /^\p{Lu}\p{Ll}+$/u.test(first) && isCommonWord(first);
  return isOnlyOpening ? text.replace(first, first.toLowerCase()) : text;
}
