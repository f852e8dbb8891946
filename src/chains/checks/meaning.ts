import { hasPhrase } from "../../documents/phrases.js";
import {
  contentStems,
  isCapitalised,
  isFunctionWord,
  sharesRoot,
  stemOf,
  wordSet,
  wordsOf,
} from "../../documents/words.js";
import { meaningOf, parseRelation, roleIn } from "../../graph/relations.js";
import { findNamed, withoutNames } from "../names-in-question.js";
import { withoutDanglingPhrase } from "../splice.js";
import type { Candidate } from "./candidate.js";

/** Words that a question needs to ask at all, and that claim next to nothing. */
const NEUTRAL_WORDS = wordSet(`
  person man woman people place thing one kind type name named called year date day time many much long old
  located based situated found city town country company organization organisation group happen
  system tool service product work entity institution location site substance structure process
`);

/** Nouns for a doer that read naturally, where a model also coins "the signer of" and "the trainer of". */
const DOERS = wordSet(`
  director founder owner designer painter author writer producer builder maker creator inventor publisher editor
  manager leader winner composer operator developer discoverer commander manufacturer supplier maintainer employer
`);

const LEADING_CLASS = wordSet("River Lake Mount Cape Fort Port Project");

const has = (stems: string[], stem: string) => stems.some((other) => sharesRoot(stem, other));

/** The words that this step added to the question. */
function addedWords({ question, previous, parent, named }: Candidate): string[] {
  const before = wordsOf(withoutNames(previous, [...named, parent])).map(stemOf);
  return wordsOf(withoutNames(question, named)).filter((word) => {
    const at = before.indexOf(stemOf(word));
    if (at >= 0) before.splice(at, 1);
    return at < 0 && !isFunctionWord(word);
  });
}

const hasStemOf = (word: string, relation: string) => {
  const { head } = parseRelation(relation);
  return stemOf(word) === stemOf(head) || `${word}ed` === head;
};

/** The words that say the relation: its own verb if that is there, else one of the same sense, such as "director". */
function relationWords(words: string[], relation: string): string[] {
  const { sense } = meaningOf(relation);
  const own = words.filter((word) => hasStemOf(word, relation));
  const isSynonym = (word: string) =>
    (DOERS.has(word) ||
      !sharesRoot(stemOf(word), stemOf(parseRelation(relation).head)) ||
      roleIn(relation) !== undefined) &&
    [word, `is the ${word} of`].some((wording) => meaningOf(wording).sense === sense);
  return own.length > 0 ? own : words.filter(isSynonym);
}

export function dropsClue(candidate: Candidate): boolean {
  const { question, previous, fact, parent } = candidate;
  const stems = contentStems(question);
  const [replaced] = findNamed(previous, parent);
  const around = replaced
    ? `${previous.slice(0, replaced.start).replace(/\bthe (?:\p{Ll}+ ){1,2}$/u, "")} ${withoutDanglingPhrase(previous.slice(replaced.end))}`
    : previous;
  const kept = contentStems(around);
  if (!kept.every((stem) => has(stems, stem))) return true;

  // "Was king from" a date does not answer "When was he king?"
  const bound = parent.kind === "date" && fact.relation.match(/ (from|until|since|before|after)$/)?.[1];
  if (bound && !hasPhrase(question, bound)) return true;

  const { head, details } = parseRelation(fact.relation);
  if (head === "" || meaningOf(fact.relation).sense === "locate") return false;
  const role = roleIn(fact.relation);
  // "The memoir of X" must not become "which memoir is X".
  if (role && hasPhrase(withoutNames(question, candidate.named), head)) {
    return !new RegExp(`\\b${head} (?:of|at|for|to|in)\\b|(?:['’]s?|[Ww]hose) (?:\\S+ ){0,2}${head}\\b`).test(
      question,
    );
  }
  if (
    fact.relation === "includes" &&
    /\b(?:consist|compris|composed|made up)/.test(addedWords(candidate).join(" ").replace("made", "made up"))
  )
    return true;
  const rest = (role ? [] : details).map(stemOf);
  const statesRelation = relationWords(addedWords(candidate), fact.relation).length > 0;
  return !statesRelation || rest.filter((stem) => !has(stems, stem)).length > rest.length / 2;
}

export function isUnsupported(candidate: Candidate): boolean {
  const { question, fact, sentence, parent, classNoun = "" } = candidate;
  const added = addedWords(candidate);
  const nameWords = wordsOf(parent.name).filter(
    (word, index, all) => index === all.length - 1 || all[index + 1] === "of" || LEADING_CLASS.has(word),
  );
  const inFact = contentStems(`${fact.relation} ${fact.qualifier ?? ""}`);
  const fitsParent = (word: string) =>
    NEUTRAL_WORDS.has(word) ||
    has([...wordsOf(classNoun), ...nameWords].map(stemOf), stemOf(word)) ||
    relationWords(added, fact.relation).includes(word);

  // The noun after "which" or "the" says what the parent is, so it is not enough that the sentence has it.
  const [first = "", second = ""] = added;
  const saysWhatParentIs = new RegExp(`\\b(?:which|what|the) ${first}\\b`, "i").test(question);
  const isModifier =
    question.includes(`${first} ${second}`) && fitsParent(second) && !hasStemOf(second, fact.relation);
  if (saysWhatParentIs && !fitsParent(first) && !inFact.includes(stemOf(first)) && !isModifier) return true;

  // A name or a number from outside the fact would be a clue that the chain does not count.
  const inSentence = contentStems(sentence);
  return added.some((word) => {
    const isSpecific = isCapitalised(word) || (/\d/.test(word) && !/^\d{4}$/.test(word));
    return !fitsParent(word) && !has(inFact, stemOf(word)) && (isSpecific || !has(inSentence, stemOf(word)));
  });
}

/** Reads the relation back from the words on either side of the child, and compares the child's role. */
export function swapsRoles({ question, fact, child }: Candidate): boolean {
  const [place] = findNamed(question, child);
  const stated = meaningOf(fact.relation);
  if (!place || stated.lead === "either") return false;
  const childLeads = stated.lead === (fact.subject === child.name ? "subject" : "object");
  const before = question.slice(0, place.start).replace(/\bthe $/i, "");
  const after = question.slice(place.end);

  const { relation } = fact;
  if (
    fact.subject === child.name
      ? before.endsWith(` ${relation} `) && !/^(?:is|are|was|were) /.test(relation)
      : after.startsWith(` ${relation} `)
  )
    return true;

  const role = before.match(/\b(?:the|an?) (?:\w+ )?(\w+) of $/)?.[1] ?? after.match(/^['’]s (\w+)/)?.[1];
  const verbBefore = before.match(/\b\w+ (?:(?:by|in|at|under|to|from|with|for) )?$/)?.[0];
  const verbAfter = after.match(
    /^ (?:(?:is|was|are|were|has|had) )?\w+(?: (?:by|in|at|under|to|from|with|for)\b)?/,
  )?.[0];
  const copula = before.match(/\b(?:is|was|are|were) $/)?.[0] ?? "";
  const readings = [
    { relation: role && `is the ${role} of`, side: "object" },
    { relation: !role && verbBefore, side: "object" },
    { relation: verbAfter && copula + verbAfter, side: "subject" },
  ].flatMap(({ relation, side }) => {
    const asked = relation ? meaningOf(relation) : undefined;
    return asked?.sense === stated.sense && parseRelation(relation || "").head !== ""
      ? [asked.lead === side]
      : [];
  });
  return readings.length > 0 && !readings.includes(childLeads);
}
