import { hasPhrase, type Range } from "../documents/phrases.js";
import { isFunctionWord } from "../documents/words.js";
import { findNamed, type Named } from "./names-in-question.js";

const ARTICLE_AND_CLASS = /\bthe ((?:(?!\p{L}+(?:ing|ed) )\p{Ll}[\p{L}-]* ){1,2})$/iu;
const MODIFIES_NOUN_AFTER = /\b(?:an?|which|what|whose|\p{L}+['’]s) $/iu;

/**
 * The stretch of a question that a description can replace: the name, with its article and any class noun
 * ("the painter Tomas Reyne"). There is none where a noun phrase cannot stand, as in "Reyne's wife".
 * `sources` are the sentences that the question was written from.
 */
export function slotFor(
  question: string,
  entity: Pick<Named, "name" | "aliases">,
  sources: string[],
): Range | undefined {
  const [found, another] = findNamed(question, entity);
  if (!found || another) return undefined;
  const quote =
    /["“]/.test(question[found.start - 1] ?? "") && /["”]/.test(question[found.end] ?? "") ? 1 : 0;
  const [start, end] = [found.start - quote, found.end + quote];
  const [before, name, after] = [question.slice(0, start), question.slice(start, end), question.slice(end)];
  if (/^['’-]/.test(after) || /^ \p{Lu}/u.test(after) || MODIFIES_NOUN_AFTER.test(before)) return undefined;
  if (/\p{Lu}\p{L}* $/u.test(before.replace(/^\S+ /, ""))) return undefined;

  const isInSources = (phrase: string) => sources.some((sentence) => hasPhrase(sentence, phrase));
  const [withClass, classNoun = ""] = before.match(ARTICLE_AND_CLASS) ?? [];
  if (withClass && !classNoun.trim().split(" ").some(isFunctionWord) && isInSources(classNoun + name)) {
    return { start: start - withClass.length, end };
  }
  return { start: start - (before.match(/\bthe $/i)?.[0].length ?? 0), end };
}

/** After a description, the "in 1866" of "married Edith in 1866" would seem to belong to that description. */
export function withoutDanglingPhrase(afterName: string): string {
  return afterName.replace(
    /^ (?:in|on) (?:\d\d? )?(?:\p{Lu}\p{Ll}+ )?(?:\d\d?, )?\d{4}\b|^ (?:in|on|at|during) [^,?]+(?=\?$)/u,
    "",
  );
}

export function splice(question: string, { start, end }: Range, description: string): string {
  const phrase = description
    .replace(/[.?]$/, "")
    .replace(/^(?:The|An?) /, (article) => article.toLowerCase());
  const spliced = question.slice(0, start) + phrase + withoutDanglingPhrase(question.slice(end));
  return spliced.charAt(0).toUpperCase() + spliced.slice(1);
}
