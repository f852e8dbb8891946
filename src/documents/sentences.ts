import type { Range } from "./phrases.js";
import { isFunctionWord, wordSet } from "./words.js";

/** Stops after which a name or number follows, never a new sentence. */
const LEADS_ON = wordSet(`
  mr mrs ms messrs dr prof rev fr st mt ft gen col lt capt cmdr sgt maj adm gov sen rep pres hon
  v vs cf e.g i.e fig figs eq vol ch sec pp ca approx
`);

/** Stops that may end a sentence too, as in "at Acme Inc. The firm ...". */
const MAY_END = wordSet(`
  jr sr inc ltd co corp bros etc al dept univ ave rd no jan feb mar apr jun jul aug sep sept oct nov dec
`);

/** Closing punctuation and the word before it. Latin stops need white space after them; CJK ones do not. */
const STOP = /(?<![\p{L}.])([\p{L}.]{0,24}?)([.!?…]{1,4})["'”’»)\]]{0,3}\s+|[。！？][」』”）]?\s*/gu;

/** The sentences of one paragraph, without the white space between them. */
export function splitSentences(paragraph: string): Range[] {
  const ranges: Range[] = [];
  let start = 0;
  const closeAt = (next: number) => {
    const end = start + paragraph.slice(start, next).trimEnd().length;
    if (end > start) ranges.push({ start, end });
    start = next;
  };
  for (const { 0: stop, 1: word, 2: mark, index } of paragraph.matchAll(STOP)) {
    const next = index + stop.length;
    if (word === undefined || endsSentence(word, mark ?? "", paragraph.slice(next, next + 24))) closeAt(next);
  }
  closeAt(paragraph.length);
  return ranges;
}

function endsSentence(wordBefore: string, mark: string, following: string): boolean {
  if (/^[.,;:]/.test(following)) return false;
  const lower = wordBefore.toLowerCase();
  const isAbbreviation = MAY_END.has(lower) || /^\p{L}$|^(\p{L}{1,2}\.)+\p{L}$/u.test(wordBefore);
  // Technical prose does start sentences in lower case ("etcd stores ..."), but not after these.
  if (/^[("'“‘]?\p{Ll}/u.test(following)) {
    return mark === "." && /^\p{Ll}{5,}$/u.test(wordBefore) && !LEADS_ON.has(lower);
  }
  if (mark !== ".") return true;
  if (LEADS_ON.has(lower)) return false;
  const nextWord = following.match(/^\p{L}+(?![.\p{L}])/u)?.[0];
  return !isAbbreviation || (nextWord !== undefined && isFunctionWord(nextWord));
}
