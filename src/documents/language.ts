import { francAll } from "franc-min";
import { groupBy, sortBy } from "../collections.js";
import { HopsmithError } from "../errors.js";
import type { Observed } from "../events.js";
import { passagesOf } from "./passages.js";
import type { Passage, SourceDocument } from "./types.js";
import { isFunctionWord, wordSet, wordsOf } from "./words.js";

/** Shorter text is mostly names, and says little of its language. */
const SHORTEST_TELLING = 40;

/** Function words that other languages have too. */
const SHARED_WORDS = wordSet("a i s in an no me so also am do as he on or was her will has");

/** In English prose, about one word in four is one of the other function words. */
const ENGLISH_SHARE = 0.06;

/** The name of a passage's language, if that is clearly not English. */
function foreignLanguageOf({ sentences }: Passage): string | undefined {
  const text = sentences.map(({ span }) => span.text).join(" ");
  const words = wordsOf(text);
  const telling = words.filter((word) => isFunctionWord(word) && !SHARED_WORDS.has(word.toLowerCase()));
  // Names mislead the detector, so it is asked only about text that lacks English grammar.
  if (telling.length > words.length * ENGLISH_SHARE) return undefined;
  const isLatin = /^[\P{L}\p{sc=Latin}]*$/u.test(text);
  const scores = francAll(text, { minLength: isLatin ? SHORTEST_TELLING : 5 });
  const [code = "und"] = scores[0] ?? [];
  const english = scores.find(([language]) => language === "eng")?.[1] ?? 0;
  return code === "und" || english > 0.85
    ? undefined
    : new Intl.DisplayNames("en", { type: "language" }).of(code);
}

/** The passages that an English model can read. The others are reported, and if there are only others, refused. */
export function englishPassages(documents: SourceDocument[], { onEvent }: Observed): Passage[] {
  const reasons: string[] = [];
  const kept = documents.flatMap((document) => {
    const passages = passagesOf(document);
    const languages = passages.map(foreignLanguageOf);
    const foreign = languages.filter((language) => language !== undefined);
    if (foreign.length === 0) return passages;
    const [[language] = []] = sortBy(groupBy(foreign, String), ([, { length }]) => -length);
    // In a foreign document, what could not be told is foreign too.
    const english =
      foreign.length > passages.length * 0.7 ? [] : passages.filter((_, index) => !languages[index]);
    const part = english.length === 0 ? "" : `${foreign.length} of the ${passages.length} passages of `;
    reasons.push(`${part}${document.source}, which seems to be in ${language}`);
    return english;
  });
  const advice = "The default model reads only English; pass another with --model.";
  if (kept.length === 0 && reasons.length > 0)
    throw new HopsmithError("bad-input", `Cannot read ${reasons[0]}. ${advice}`);
  for (const reason of reasons) onEvent?.({ type: "notice", message: `Left out: ${reason}. ${advice}` });
  return kept;
}
