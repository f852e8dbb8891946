import { contains, findPhrase, hasPhrase, type Range } from "../documents/phrases.js";
import type { Sentence } from "../documents/types.js";
import {
  contentStems,
  isCapitalised,
  isDictionaryWord,
  isFunctionWord,
  stemOf,
  type TaggedWord,
  wordSet,
  wordsOf,
} from "../documents/words.js";
import { couldBeAntecedent, PERSONAL_PRONOUN } from "./antecedents.js";
import { contextOf } from "./mentions.js";
import type { Argument } from "./types.js";

const PRONOUN = /^(?:he|she|it|they|him|her|them|his|its|their|this|these|there)$/i;
const POINTER = /^(?:the|this|that|these|those)$/i;

/** Nouns by which texts refer back to a thing without ever having called it that. */
const USUAL_NOUNS = wordSet(`
  company firm business organisation organization group band team club side party charity agency label publisher
  film movie book novel album record song series show play game work painting paper journal magazine study project
  town city village island country state region building site school college museum station line route ship vessel
  system platform tool service program software product device instrument machine act law measure species plant
  studio factory railway laboratory university hospital theatre festival river dynasty kingdom conflict war treaty
`);

const OPENING_LENGTH = 500;

/** The stretches of a sentence that may stand for an argument: its name, a part of that, or a word that refers back. */
export function referencesTo(
  { entity, mention }: Argument,
  sentence: Sentence,
  words: TaggedWord[],
): Range[] {
  const { span } = sentence;
  const nameParts =
    entity.kind === "name"
      ? wordsOf(mention.text).filter((word) => isCapitalised(word) && !isFunctionWord(word))
      : [];
  const standsAlone = ({ start, end }: Range) =>
    !/^ \p{Lu}/u.test(span.text.slice(end)) && !/\S \p{Lu}\p{L}+ $/u.test(span.text.slice(0, start));
  const named = [
    ...(contains(span, mention)
      ? [{ start: mention.start - span.start, end: mention.end - span.start }]
      : []),
    ...[mention.text, ...entity.aliases.filter((alias) => !hasPhrase(mention.text, alias))].flatMap((name) =>
      findPhrase(span.text, name),
    ),
    ...nameParts
      .flatMap((part) => findPhrase(span.text, part))
      .filter((range) => isCapitalised(span.text.slice(range.start)) && standsAlone(range)),
  ];
  if (entity.kind === "date" || entity.kind === "quantity") return named;

  const previous = contextOf(sentence)[0]?.text ?? "";
  const described = words.flatMap((word, index) => {
    const nouns = takeWhile(
      words.slice(index + 1),
      ({ tag, text }) => /^(?:NOUN|ADJ)$/.test(tag) && !isCapitalised(text),
    );
    const noun = nouns.at(-1);
    if (!POINTER.test(word.text) || !noun) return [];
    const isModified = /^(?:of$|\p{Lu})/u.test(words[index + nouns.length + 1]?.text ?? "");
    // "That company" reaches back one sentence only.
    const isOutOfReach =
      /^that$/i.test(word.text) &&
      index === 0 &&
      ![mention.text, ...nameParts].some((name) => hasPhrase(previous, name));
    return !isModified && !isOutOfReach && couldBeCalled(noun.text, mention.text, sentence)
      ? { start: word.start, end: noun.end }
      : [];
  });
  const pronouns = words.filter(
    (word, index) =>
      PRONOUN.test(word.text) &&
      !(POINTER.test(word.text) && /^(?:NOUN|ADJ)$/.test(words[index + 1]?.tag ?? "")) &&
      (named.length > 0 ||
        (word.text === "it" && described.some(({ end }) => end < word.start)) ||
        couldBeMeant(word, mention.text, sentence)),
  );
  const referring = [...described, ...pronouns];
  // Once the sentence names the argument, only a later pronoun can mean it too.
  const firstNamed = Math.min(...named.map(({ start }) => start));
  return [...named, ...referring.filter(({ start }) => named.length === 0 || start > firstNamed)];
}

/** Whether a pronoun could stand for something that its own sentence does not name. */
function couldBeMeant(pronoun: TaggedWord, name: string, sentence: Sentence): boolean {
  // In "Desrain worked for his uncle", the uncle is Desrain's.
  const [opening = ""] = wordsOf(sentence.span.text);
  const opensWithName = pronoun.start > 0 && !isDictionaryWord(opening) && !isFunctionWord(opening);
  if (opensWithName && !/^(?:him|her|them|it|there)$/.test(pronoun.text)) return false;
  if (PERSONAL_PRONOUN.test(pronoun.text)) return couldBeAntecedent(name, pronoun, sentence);
  if (pronoun.text === "them" && isCapitalised(name) && !/s$|s of | and /.test(name)) return false;
  if (!/^(?:it|its|they|their|them)$/i.test(pronoun.text)) return true;

  // "It" reaches back one sentence: to a thing named there, or to what that sentence refers back to in its turn.
  const previous = contextOf(sentence)[0]?.text ?? "";
  const nameStems = contentStems(name);
  return (
    /^(?:(?:in|on|at|by|after|since|for) [^,]{0,40}, )?(?:its?|they|their|the \p{Ll}+|this|these)\b/iu.test(
      previous,
    ) || contentStems(previous).some((stem) => nameStems.includes(stem))
  );
}

/** "That team" does not mean Watchfire just after "Watchfire, a tool built by the Reliability team". */
function couldBeCalled(noun: string, name: string, sentence: Sentence): boolean {
  if (contentStems(name).includes(stemOf(noun))) return true;
  const [previous] = contextOf(sentence);
  const text = previous?.text ?? "";
  const isAnothers = findPhrase(text, noun).some(({ start, end }) => {
    const beside =
      text.slice(0, start).match(/(?<=\bthe )(?:\p{Lu}\S* )+$/u) ??
      text.slice(end).match(/^(?: \p{Lu}\p{L}*)+/u);
    return beside !== null && !hasPhrase(beside[0], name) && !hasPhrase(name, beside[0].trim());
  });
  if (isAnothers) return false;
  // Any less usual noun, such as "the organism", must have been used of it, here or where the document began.
  const opening = sentence.passage.document.text.slice(0, OPENING_LENGTH).split(/\. |\n/);
  const earlier = [...contextOf(sentence).map(({ text }) => text), ...opening];
  return USUAL_NOUNS.has(noun) || earlier.some((text) => hasPhrase(text, name) && hasPhrase(text, noun));
}

function takeWhile<T>(items: T[], keep: (item: T) => boolean): T[] {
  const end = items.findIndex((item) => !keep(item));
  return end < 0 ? items : items.slice(0, end);
}
