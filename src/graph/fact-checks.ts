import { contains } from "../documents/phrases.js";
import type { Sentence } from "../documents/types.js";
import { contentStems, sharesRoot, stemOf } from "../documents/words.js";
import { isAttached } from "./attachment.js";
import { parseRelation } from "./relations.js";
import type { Fact } from "./types.js";

/** Words by which a sentence declines to vouch for what it reports. */
const DOUBT =
  /\b(?:false(?:ly)?|wrongly|mistaken(?:ly)?|erroneous(?:ly)?|incorrect(?:ly)?|untrue|myths?|legend has|misconception|hoax|rumou?r(?:s|ed)?|alleged(?:ly)?|supposed(?:ly)?|reputedly|purported(?:ly)?|claim(?:s|ed)? (?:that|to)|den(?:y|ies|ied)|disputed|disputes? that|disproved|doubt(?:s|ed|ful)?|unconfirmed|no evidence|contrary to|(?:believed?|thought|said) (?:that|to)|perhaps|possibly|probably|might|may have|would have|whether|suppose|imagine)\b/i;

const NEGATION =
  /\b(?:not(?! only)|never|neither|nor|no longer|cannot|failed to|refused to|rather than|instead of)\b|n['’]t\b/i;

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

  "the sentence lacks the relation": ({ sentence, relation }) => {
    const stems = contentStems(sentence.span.text);
    return parseRelation(relation).details.some(
      (word) => !stems.some((stem) => sharesRoot(stem, stemOf(word))),
    );
  },

  "the object is not a thing": ({ object }) => /^(?:in|on|at|to|by|for|from|with) /.test(object.mention.text),

  "the fact breaks off": ({ relation, object }) =>
    / that$/.test(relation) || / (?:of|in|on|at|to|by|for|from|with|and|the|an?)$/.test(object.mention.text),

  "an argument is part of a longer name": ({ subject, object, sentence }) =>
    [subject, object].some(
      ({ entity, mention }) =>
        entity.kind === "name" &&
        /^ (?:(?:with )?(?:the|a) )?\p{Lu}\p{Ll}/u.test(
          sentence.passage.document.text.slice(mention.end, mention.end + 12),
        ),
    ),

  "the relation needs a third argument": ({ relation }) => / (?:between|among)$/.test(relation),

  "one argument is part of the other": ({ subject, object }) =>
    contains(subject.mention, object.mention) || contains(object.mention, subject.mention),

  "the sentence does not tie the arguments to the relation": (fact) => !isAttached(fact),
};

/** A model often works out a year from "two years later", and often wrongly. The fact stands without it. */
export function statedQualifier(qualifier: string | null, sentence: Sentence): string | null {
  const stems = new Set(contentStems(sentence.span.text));
  return contentStems(qualifier ?? "").every((stem) => stems.has(stem)) ? qualifier : null;
}

/** Why no question should rest on this fact, or null. */
export function distrustOf(fact: Omit<Fact, "distrust">, mostDoubt: number): string | null {
  const [reason] = Object.entries(CHECKS).find(([, fails]) => fails(fact)) ?? [];
  return reason ?? (fact.doubt > mostDoubt ? "the model is unsure" : null);
}
