import { remember } from "../collections.js";
import { isFunctionWord, stemOf, wordSet, wordsOf } from "../documents/words.js";

/** What a relation means, with its wording and voice taken out. */
export interface Meaning {
  sense: string;
  /** Which argument plays the sense's first role (the director, not the film). */
  lead: "subject" | "object" | "either";
}

/** Wordings of one sense. In each the subject has the first role, unless "<" marks it as the other way round. */
const SYNONYMS: Record<string, string> = {
  direct: "directed, helmed, is the filmmaker of",
  write:
    "wrote, authored, penned, drafted, composed, <is a novel by, <is a book by, <is a poem by, <is a play by",
  found: "founded, established, formed, started, launched, set up, opened",
  make: "made, built, constructed, erected, manufactured, produced, created, developed, generated, synthesized",
  design: "designed, invented, devised, is the architect of",
  discover: "discovered, identified, detected",
  cast: "starred in, appeared in, acted in, was cast in, is the star of, has a role in, <stars, <features",
  portray: "played, portrayed, voiced",
  own: "owns, acquired, bought, purchased, took over, <belongs to, <is a subsidiary of",
  lead: "leads, heads, runs, manages, chairs, commands, governs, rules, operates, is the president of, is the chief executive of, is the CEO of",
  work: "works at, serves at, joined, is a member of, is employed at, teaches at, <employs, <hired",
  study:
    "studied at, attended, graduated from, was educated at, trained at, is an alumnus of, is a graduate of",
  locate:
    "is in, is on, is at, is located in, is situated in, is based in, is headquartered in, is found in, lies in, stands in, sits in, is a town in, is a city in, is a village in, is housed in, is kept in, <houses, <hosts, <is home to",
  live: "lives in, resides in, settled in, moved to, grew up in",
  birth: "was born in, is from, comes from, is a native of, <is the birthplace of",
  part: "includes, contains, comprises, consists of, is made of, is composed of, has, holds, <is part of, <is one of, <is a component of",
  parent:
    "is the father of, is the mother of, is the parent of, <is the son of, <is the daughter of, <is the child of",
  teach:
    "taught, trained, mentored, coached, <studied under, <studied with, <trained under, <is a student of, <is a pupil of",
  succeed:
    "succeeded, replaced, followed, is the successor of, is the sequel to, <preceded, <is the predecessor of",
  win: "won, received, earned, was awarded",
  defeat: "defeated, beat, <lost to",
  cause: "causes, triggers, leads to, results in, gives rise to, <results from",
  use: "uses, relies on, depends on, requires, needs",
  enact: "passed, enacted, adopted, approved, introduced, imposed",
  oppose: "opposed, protested, resisted, denounced, condemned",
  publish: "published, released, issued, distributed",
  flow: "flows through, runs through, passes through, crosses",
};

const SYMMETRIC: Record<string, string> = {
  spouse: "married, is married to, wed, is the wife of, is the husband of, is the spouse of",
  sibling: "is the brother of, is the sister of, is the sibling of",
  neighbour: "borders, adjoins, is near, is next to, is close to, is adjacent to",
  partner:
    "worked with, collaborated with, partnered with, merged with, pairs with, bonds with, is twinned with, is the partner of, is a colleague of",
  friend: "is a friend of, befriended",
  cousin: "is a cousin of",
  alias: "is, is known as, is called, is nicknamed, is referred to as, was renamed, was born as, stands for",
};

const COPULAS = wordSet("is are was were be been being became becomes become remains remained");
const ARTICLES = wordSet("a an the");
const ADVERBS = wordSet("co first later still now once always often best well also then never");
const PLACE_OR_TIME = wordSet("in on at within");

interface Wording {
  /** The word that carries the meaning, as written. Empty in "is in". */
  head: string;
  /** The other words that carry meaning. */
  details: string[];
  /** Most specific first. */
  lexemes: string[];
  /** "X was directed by Y": the doer is the object. */
  isPassive: boolean;
}

export function parseRelation(relation: string): Wording {
  const words = wordsOf(relation.toLowerCase()).filter(
    (word) => !ADVERBS.has(word) && !/..[^pi]ly$/.test(word),
  );
  const content = words.filter((word) => !isFunctionWord(word) && !COPULAS.has(word));
  const last = words.at(-1) ?? "";
  const ending = PLACE_OR_TIME.has(last) ? "in" : isFunctionWord(last) && !COPULAS.has(last) ? last : "";
  const hasCopula = words.some((word) => COPULAS.has(word));
  const isPassive = last === "by";

  const first = content[0];
  if (first === undefined)
    return { head: "", details: [], lexemes: [hasCopula ? `be ${ending}` : "have"], isPassive };

  const namesRole = ARTICLES.has(words[words.indexOf(first) - 1] ?? "") || (hasCopula && content.length > 1);
  const head = namesRole ? (content.at(-1) ?? first) : first;
  // "Director of" is to mean what "directed" does.
  const stem = stemOf(hasCopula && ending === "of" ? head.replace(/[eo]r$/, "ed") : head);
  const details = content.filter((word) => word !== head);
  if (isPassive) return { head, details, lexemes: [stem], isPassive };
  // In "was founded in", neither argument is the founder.
  const hasNoDoer = hasCopula && !namesRole && !head.endsWith("ing") && !/[eo]r$/.test(head);
  const base = hasNoDoer ? `be ${stem}` : stem;
  return { head, details, lexemes: [`${base} ${ending}`, base], isPassive };
}

/** The "younger brother" of "is the younger brother of". */
export const roleIn = (relation: string) =>
  relation.match(/^(?:is|are|was|were) (?:the|an?) ((?:\S+ ){1,3}?)of$/)?.[1]?.trim();

let lexicon: Map<string, { sense: string; reversed: boolean }> | undefined;

function buildLexicon() {
  const entries = Object.entries({ ...SYNONYMS, ...SYMMETRIC }).flatMap(([sense, wordings]) =>
    wordings.split(", ").map((wording) => {
      const { lexemes, isPassive } = parseRelation(wording);
      return { lexemes, meaning: { sense, reversed: wording.startsWith("<") !== isPassive } };
    }),
  );
  const table = new Map<string, { sense: string; reversed: boolean }>();
  // A wording with no preposition has first claim on the bare verb: "stars" before "starred in".
  for (const { lexemes, meaning } of entries) for (const lexeme of lexemes) table.set(lexeme, meaning);
  for (const { lexemes, meaning } of entries) {
    const [exact = "", bare] = lexemes;
    table.set(exact, meaning);
    if (bare && exact.endsWith(" ")) table.set(bare, meaning);
  }
  return table;
}

const meanings = new Map<string, Meaning>();

export function meaningOf(relation: string): Meaning {
  return remember(meanings, relation, () => {
    lexicon ??= buildLexicon();
    const { lexemes, isPassive } = parseRelation(relation);
    const known = lexemes.map((lexeme) => lexicon?.get(lexeme)).find(Boolean);
    const sense = known?.sense ?? lexemes.at(-1) ?? "";
    if (Object.hasOwn(SYMMETRIC, sense)) return { sense, lead: "either" };
    return { sense, lead: isPassive === Boolean(known?.reversed) ? "subject" : "object" };
  });
}
