import { contains } from "../documents/phrases.js";
import type { Sentence } from "../documents/types.js";
import { contentStems, isDictionaryWord, sharesRoot, stemOf, taggedWords } from "../documents/words.js";
import { isAttached } from "./attachment.js";
import { referencesTo } from "./references.js";
import { parseRelation, roleIn } from "./relations.js";
import type { Fact } from "./types.js";

/** Words by which a sentence declines to vouch for what it reports. */
const DOUBT =
  /\b(?:false(?:ly)?|wrongly|mistaken(?:ly)?|erroneous(?:ly)?|incorrect(?:ly)?|untrue|myths?|legend has|misconception|hoax|rumou?r(?:s|ed)?|alleged(?:ly)?|supposed(?:ly)?|reputedly|purported(?:ly)?|claim(?:s|ed)? (?:that|to)|den(?:y|ies|ied)|disputed|disputes? that|disproved|doubt(?:s|ed|ful)?|unconfirmed|no evidence|contrary to|(?:believed?|thought|said) (?:that|to)|perhaps|possibly|probably|might|may have|would have|whether|suppose|imagine)\b/i;

const NEGATION =
  /\b(?:not(?! only)|never|neither|nor|no longer|cannot|failed to|refused to|rather than|instead of)\b|n['’]t\b/i;

const BEFORE_NAME = /^ (?:(?:with )?(?:the|a) )?\p{Lu}\p{Ll}/u;

/** "Republic" in "Republic of Istrane", where "Ann Roe" in "Ann Roe of Kent" is whole. */
const BEFORE_OF_OR_NAME = /^ (?:(?:with |of )?(?:the |a )?)\p{Lu}\p{Ll}/u;

type Check = (fact: Omit<Fact, "distrust">) => boolean;

/** Each returns true for a fact that its sentence may not bear out. */
const CHECKS: Record<string, Check> = {
  "the sentence doubts it": ({ sentence }) => DOUBT.test(sentence.span.text),

  "the sentence denies it": ({ sentence: { span }, relation, subject, object }) => {
    const clauses = span.text.split(/;|,? but |, (?:and|although|though|while) /);
    const texts = [subject, object].map(({ mention }) => mention.text);
    const { head } = parseRelation(relation);
    const isAboutFact = (clause: string) =>
      contentStems(clause).includes(stemOf(head)) ||
      texts.some((text) => clause.slice(clause.search(NEGATION)).includes(text));
    return NEGATION.test(relation) || clauses.some((clause) => NEGATION.test(clause) && isAboutFact(clause));
  },

  "the object is not a thing": ({ object }) => /^(?:in|on|at|to|by|for|from|with) /.test(object.mention.text),

  "the fact breaks off": ({ relation, object }) =>
    / that$/.test(relation) || / (?:of|in|on|at|to|by|for|from|with|and|the|an?)$/.test(object.mention.text),

  "an argument is part of a longer name": ({ subject, object, sentence }) =>
    [subject, object].some(
      ({ entity, mention }) =>
        entity.kind === "name" &&
        (isDictionaryWord(mention.text) ? BEFORE_OF_OR_NAME : BEFORE_NAME).test(
          sentence.passage.document.text.slice(mention.end, mention.end + 12),
        ),
    ),

  "the relation needs a third argument": ({ relation }) => / (?:between|among)$/.test(relation),

  "one argument is part of the other": ({ subject, object }) =>
    contains(subject.mention, object.mention) || contains(object.mention, subject.mention),
};

/** About half of the facts that fail only these are sound, so a question may rest on one if the reader is sure of it. */
const WEAK_CHECKS: Record<string, Check> = {
  "the sentence lacks the relation": ({ sentence, relation }) => {
    const stems = contentStems(sentence.span.text);
    return parseRelation(relation).details.some(
      (word) => !stems.some((stem) => sharesRoot(stem, stemOf(word))),
    );
  },

  "the sentence does not tie the arguments to the relation": (fact) => !isAttached(fact),
};

export const isProvisional = ({ distrust }: Fact) =>
  distrust !== null && Object.hasOwn(WEAK_CHECKS, distrust);

export const mayBeUsed = (fact: Fact) => fact.distrust === null || isProvisional(fact);

function refersToBoth({ sentence, subject, relation, object }: Omit<Fact, "distrust">): boolean {
  const words = taggedWords(sentence.span.text);
  // "The chief engineer was Lars Ekhorn" leaves unsaid of what.
  return (roleIn(relation) ? [subject] : [subject, object]).every(
    (argument) => referencesTo(argument, sentence, words).length > 0,
  );
}

/** A model often works out a year from "two years later", and often wrongly. The fact stands without it. */
export function statedQualifier(qualifier: string | null, sentence: Sentence): string | null {
  const stems = new Set(contentStems(sentence.span.text));
  return contentStems(qualifier ?? "").every((stem) => stems.has(stem)) ? qualifier : null;
}

/** The gravest reason not to trust this fact, or null. */
export function distrustOf(fact: Omit<Fact, "distrust">, mostDoubt: number): string | null {
  const failed = (checks: typeof CHECKS) => Object.keys(checks).find((reason) => checks[reason]?.(fact));
  const weak = failed(WEAK_CHECKS);
  // What the grammar ties together, the sentence refers to, even where the tagger alone would miss it.
  const grave =
    failed(CHECKS) ??
    (weak && !refersToBoth(fact) ? "the sentence does not refer to an argument" : undefined);
  return grave ?? (fact.doubt > mostDoubt ? "the model is unsure" : (weak ?? null));
}
