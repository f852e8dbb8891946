import { present, unique } from "../collections.js";
import { contains, fold, hasPhrase } from "../documents/phrases.js";
import type { Span } from "../documents/types.js";
import type { ContextGraph } from "../graph/context-graph.js";
import { isProvisional } from "../graph/fact-checks.js";
import { contextOf } from "../graph/mentions.js";
import { type Chain, type Clue, type Entity, type Fact, factText } from "../graph/types.js";
import { contentId } from "../hash.js";
import { QUESTION_VERSION, type Question, type StepType } from "../question.js";
import { evidenceAmongLookAlikes, introductionOf } from "./excerpts.js";
import type { Ladder, PlannedStep } from "./ladder.js";
import { takesNoArticle } from "./tidy.js";

/** A parent's first clue replaces its name; a second narrows it. */
function typeOf(clue: Clue, { clues }: Chain): StepType {
  if (clue === clues[0]) return "initial";
  return clues.find(({ parent }) => parent === clue.parent) === clue ? "bridge" : "intersection";
}

/** A chain in the words that the model is given. */
export function planSteps(chain: Chain, graph: ContextGraph): PlannedStep[] {
  const named = ({ name, kind, aliases }: Entity) => ({ name, kind, aliases });
  return chain.clues.map((clue) => {
    const [fact, parent, child] = [
      graph.fact(clue.fact),
      graph.entity(clue.parent),
      graph.entity(clue.child),
    ];
    return {
      type: typeOf(clue, chain),
      fact: factText(fact),
      sentence: fact.sentence.span.text,
      parent: named(parent),
      child: named(child),
      introduction: introductionOf(parent, fact, graph.corpus),
      excerpt: evidenceAmongLookAlikes(fact, child, graph.corpus),
      isProvisional: isProvisional(fact),
      isBare: takesNoArticle(child, graph.corpus),
    };
  });
}

/** The question as it is stored. */
export function assembleQuestion(
  chain: Chain,
  { questions, classNouns }: Pick<Ladder, "questions" | "classNouns">,
  guessProof: boolean,
  graph: ContextGraph,
): Question {
  const facts = chain.clues.map((clue) => graph.fact(clue.fact));
  const { subject, object } = present(facts[0], "the first fact");
  const { entity, mention } = subject.entity.id === chain.answer ? subject : object;
  const { text: answer, ...answerSpan } = fullestMention(entity, mention, graph);
  const question = present(questions.at(-1), "the last wording");

  const steps = chain.clues.map((clue, index) => {
    const fact = graph.fact(clue.fact);
    const isAwaited = (later: Clue) =>
      chain.clues.slice(0, index + 1).some(({ parent }) => parent === later.parent);
    return {
      type: typeOf(clue, chain),
      question: present(questions[index], "a step's wording"),
      standalone: !chain.clues.slice(index + 1).some(isAwaited),
      parent: graph.entity(clue.parent).name,
      classNoun: classNouns[index] ?? null,
      child: graph.entity(clue.child).name,
      fact: factText(fact),
      evidence: fact.sentence.span,
      context: leanedOn(fact),
      alsoStatedIn: unique(graph.restatementsOf(fact).map(({ sentence }) => sentence.span)),
    };
  });

  const cited = new Set(
    [answerSpan, ...steps.flatMap((step) => [step.evidence, ...step.alsoStatedIn])].map(
      ({ source }) => source,
    ),
  );
  return {
    version: QUESTION_VERSION,
    id: contentId(
      question,
      answer,
      facts.map(({ id }) => id),
    ),
    hops: steps.length,
    guessProof,
    checked: graph.isChecked,
    question,
    answer,
    answerAliases: [entity.name, ...entity.aliases].filter((alias) => fold(alias) !== fold(answer)),
    answerSpan,
    steps,
    sources: graph.corpus.documents
      .filter(({ source }) => cited.has(source))
      .map(({ source, hash }) => ({ source, sha256: hash })),
  };
}

/** Where the sentence says only "Scott", the answer is taken from a place that says "Tony Scott". */
function fullestMention(entity: Entity, mention: Span, graph: ContextGraph): Span {
  if (hasPhrase(mention.text, entity.name)) return mention;
  const mentions = graph.factsAbout(entity).flatMap(({ subject, object }) => [subject, object]);
  return (
    mentions.find((other) => other.entity === entity && other.mention.text === entity.name)?.mention ??
    mention
  );
}

/** For each argument that the sentence does not name in full, the nearest sentence or heading that does. */
function leanedOn({ sentence, subject, object }: Fact): Span[] {
  const spans = [subject, object].flatMap(({ entity, mention }) => {
    if (hasPhrase(sentence.span.text, entity.name)) return [];
    const context = contextOf(sentence);
    return (
      context.find((span) => contains(span, mention)) ??
      context.find((span) => hasPhrase(span.text, entity.name)) ??
      []
    );
  });
  return unique(spans);
}
