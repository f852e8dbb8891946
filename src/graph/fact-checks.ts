import { contains, findPhrase } from "../documents/phrases.js";
import type { Span } from "../documents/types.js";
import { contentStems, stemOf, wordSet } from "../documents/words.js";
import { meaningOf, parseRelation } from "./relations.js";
import type { Fact } from "./types.js";

/** Words by which a sentence declines to vouch for what it reports. */
const DOUBT =
  /\b(?:false(?:ly)?|wrongly|mistaken(?:ly)?|erroneous(?:ly)?|incorrect(?:ly)?|untrue|myths?|legend has|misconception|hoax|rumou?r(?:s|ed)?|alleged(?:ly)?|supposed(?:ly)?|reputedly|purported(?:ly)?|claim(?:s|ed)? (?:that|to)|den(?:y|ies|ied)|disputed?|disproved|doubt(?:s|ed|ful)?|unconfirmed|no evidence|contrary to|(?:believed?|thought|said) (?:that|to)|perhaps|possibly|probably|might|may have|would have|whether|suppose|imagine)\b/i;

const NEGATION =
  /\b(?:not(?! only)|never|neither|nor|no longer|cannot|failed to|refused to|rather than|instead of)\b|n['’]t\b/i;

/** Senses that a sentence can state without a word for them: "(1901–1980)", "a 1994 film", "Ferrow, Kent". */
const OFTEN_UNSPOKEN = wordSet("birth locate alias");

const REFERS_BACK = /\b(?:he|she|it|they|him|her|them|his|its|their|this|these|that|those|the|there|both)\b/i;

const OPENING_POSSESSIVE = /^(?:[^,]{0,40}, )?(?:his|her|its|their) ((?:\S+ ){1,2})/i;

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

  "the sentence lacks the relation": ({ sentence, relation, object }) => {
    const stems = contentStems(sentence.span.text);
    const { head } = parseRelation(relation);
    if (head === "" || object.entity.kind === "date" || OFTEN_UNSPOKEN.has(meaningOf(relation).sense))
      return false;
    return !contentStems(relation).every((stem) => stems.some((other) => sharesRoot(stem, other)));
  },

  "the sentence lacks the qualifier": ({ sentence, qualifier }) => {
    const stems = new Set(contentStems(sentence.span.text));
    return contentStems(qualifier ?? "").some((stem) => !stems.has(stem));
  },

  "the sentence does not refer to an argument": ({ sentence: { span }, subject, object }) => {
    const stems = new Set(contentStems(span.text));
    const absent = [subject, object].filter(
      ({ entity }) => !contentStems(entity.name).some((stem) => stems.has(stem)),
    );
    const fromElsewhere = absent.filter(({ mention }) => !contains(span, mention));
    if (fromElsewhere.some(({ entity }) => entity.kind === "date" || entity.kind === "quantity")) return true;
    return fromElsewhere.length > (REFERS_BACK.test(span.text) ? 1 : 0);
  },

  // "Its lens was made by Corbin" does not say who made the lighthouse.
  "the sentence is about something that the subject has": ({
    sentence: { span },
    subject,
    relation,
    object,
  }) => {
    const possessed = contentStems(span.text.match(OPENING_POSSESSIVE)?.[1] ?? "");
    if (possessed.length === 0 || contains(span, subject.mention)) return false;
    if (/\b(?:he|she|it|they)\b/i.test(span.text) || meaningOf(relation).sense === "part") return false;
    return !contentStems(`${relation} ${object.mention.text}`).some((stem) => stem === possessed[0]);
  },

  "the sentence has the roles the other way round": ({ sentence: { span }, relation, subject, object }) => {
    const { head, isPassive } = parseRelation(relation);
    const [verb, ...repeats] = findPhrase(span.text, head);
    if (!verb || repeats.length > 0 || (!isPassive && /^(?:is|are|was|were) /.test(relation))) return false;
    const doer = (isPassive ? object : subject).mention;
    const after = span.text.slice(verb.end);
    const followsBy = (mention: Span) => /\bby\b/.test(span.text.slice(verb.end, mention.start - span.start));
    if (!contains(span, doer)) return false;
    const comesFirst = doer.start - span.start < verb.start;
    if (comesFirst)
      return after.startsWith(" by ") && !followsBy(doer) && !/ by\b/.test(relation.replace(/ by$/, ""));
    return (
      !followsBy(doer) &&
      !head.endsWith("ing") &&
      findPhrase(span.text.slice(0, verb.start), doer.text).length === 0
    );
  },

  "one argument is part of the other": ({ subject, object }) =>
    contains(subject.mention, object.mention) || contains(object.mention, subject.mention),
};

/** "direct" and "director" come from one word, though they stem apart. */
export function sharesRoot(a: string, b: string): boolean {
  return (
    a === b ||
    (Math.min(a.length, b.length) >= 3 &&
      Math.abs(a.length - b.length) <= 3 &&
      (a.startsWith(b) || b.startsWith(a)))
  );
}

/** Why no question should rest on this fact, or null. */
export function distrustOf(fact: Omit<Fact, "distrust">): string | null {
  return Object.entries(CHECKS).find(([, fails]) => fails(fact))?.[0] ?? null;
}
