import { contains, findPhrase, type Range, subSpan } from "../documents/phrases.js";
import type { Sentence, Span } from "../documents/types.js";
import { isCapitalised, wordsOf } from "../documents/words.js";

/** An argument as the model wrote it, less what belongs to the sentence around it. */
export function tidyArgument(argument: string): string {
  return argument
    .trim()
    .replace(/^(?:the|an?) (?=\S)|^(?:The|An?) (?=\p{Ll})/u, "")
    .replace(/^["“'‘]([^"“”]+?)[.,]?["”'’]$/, "$1")
    .replace(/[,;:]$|(?<=\p{Ll}{4})\.$/u, "");
}

/** The sentences before this one, nearest first, and then the headings above it. */
export function contextOf(sentence: Sentence): Span[] {
  const { sentences, headings } = sentence.passage;
  const earlier = sentences.slice(0, sentences.indexOf(sentence)).map(({ span }) => span);
  return [...headings, ...earlier].reverse();
}

/** Where the text names an argument, or nothing if the model made it up. */
export function locateMention(argument: string, sentence: Sentence): Span | undefined {
  const wordings = [argument, argument.replace(/^The /, "")];
  for (const span of [sentence.span, ...contextOf(sentence)]) {
    const found = wordings.flatMap((wording) => findPhrase(span.text, wording));
    const range =
      found.find((match) => !isInsideLongerName(span.text, match)) ?? withMiddleNames(span.text, argument);
    if (range) return subSpan(span, withTitleArticle(span.text, range));
  }
  // "Texas" in "Austin Texas Railway": no whole name anywhere, but still the sentence's own words.
  const [partial] = findPhrase(sentence.span.text, argument);
  return partial && subSpan(sentence.span, partial);
}

/** A capital article in mid-sentence belongs to a title: "wrote A Year of Storms". */
function withTitleArticle(text: string, { start, end }: Range): Range {
  const article = text.slice(0, start).match(/(?<=\p{Ll},? )(?:The|An?) $/u)?.[0] ?? "";
  return { start: start - article.length, end };
}

function isInsideLongerName(text: string, { start, end }: Range): boolean {
  return isCapitalised(text.slice(start)) && /^ \p{Lu}\p{Ll}/u.test(text.slice(end, end + 3));
}

/** Finds "Nora Quill" in "Nora Jane Quill". */
function withMiddleNames(text: string, name: string): Range | undefined {
  const [first, last, ...more] = wordsOf(name);
  if (!first || !last || more.length > 0 || !isCapitalised(first) || !isCapitalised(last)) return undefined;
  const match = new RegExp(`${first}(?: ["“]?\\p{Lu}[\\p{L}.]*["”]?){1,2} ${last}(?!\\p{L})`, "u").exec(text);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

const JOINED_AFTER =
  /^["”]?(?: \([^()]*\))?(?:, [^,;]{1,40}){0,6},? (?:and|or|as well as) (?:the |an? |["“])?(\S+)(?: (\S+))?/;
const JOINED_BEFORE = /(\S+?)["”]?,? (?:and|or|as well as|such as|including|among them) (?:the |an? |["“])?$/;
const STARTS_CLAUSE =
  /^(?:is|are|was|were|has|have|had|also|then|later|now|it|he|she|they|its|his|her|their|in|on|by|\p{Ll}+ed)$/u;

/** Whether the sentence names this as one of several: "stars Ben Tolland and Ann Roe". */
export function isListed(mention: Span, { span }: Sentence): boolean {
  if (!contains(span, mention)) return false;
  const before = span.text.slice(0, mention.start - span.start);
  const after = span.text.slice(mention.end - span.start);
  const isName = isCapitalised(mention.text) && before !== "";
  const isAlike = (word = "") =>
    isName ? isCapitalised(word) : /^\d/.test(word) === /^\d/.test(mention.text);

  const [joined, next = ""] = after.match(JOINED_AFTER) ?? [];
  const skipsApposition = joined !== undefined && /^["”]?, (?:an?|the|which|who|where) /.test(joined);
  if (joined && !skipsApposition && isAlike(next) && !STARTS_CLAUSE.test(next)) return true;
  if (isName && /\p{Lu}\p{L}+, $/u.test(before) && /^, \p{Lu}/u.test(after)) return true;
  if (isName && /^(?:, \p{Lu}\p{L}+){2} ?[,(]/u.test(after) && /\b(?:and|or)\b/.test(after)) return true;
  const [opener, previous] = before.match(JOINED_BEFORE) ?? [];
  if (opener === undefined) return false;
  const opensClause = /, (?:and|or) (?:the )?$/.test(opener) && /^ \p{Ll}+(?:ed|s) /u.test(after);
  return !opensClause && (isAlike(previous) || !/ (?:and|or) /.test(opener));
}
