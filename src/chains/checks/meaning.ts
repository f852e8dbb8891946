import {
  contentStems,
  isCapitalised,
  isFunctionWord,
  stemOf,
  wordSet,
  wordsOf,
} from "../../documents/words.js";
import { sharesRoot } from "../../graph/fact-checks.js";
import { meaningOf, parseRelation } from "../../graph/relations.js";
import { findNamed, withoutNames } from "../names-in-question.js";
import type { Candidate } from "./candidate.js";

/** Words that a question needs to ask at all, and that claim next to nothing. */
const NEUTRAL_WORDS = wordSet(`
  person man woman people place thing one kind type name named called year date day time many much long old
  located based situated found city town country company organization group happen
`);

const has = (stems: string[], stem: string) => stems.some((other) => sharesRoot(stem, other));

/** The words that this step added to the question. */
function addedWords({ question, previous, named }: Candidate): string[] {
  const before = wordsOf(withoutNames(previous, named)).map(stemOf);
  return wordsOf(withoutNames(question, named)).filter((word) => {
    const at = before.indexOf(stemOf(word));
    if (at >= 0) before.splice(at, 1);
    return at < 0 && !isFunctionWord(word);
  });
}

function meansRelation(word: string, relation: string): boolean {
  const { sense } = meaningOf(relation);
  return (
    sharesRoot(stemOf(word), stemOf(parseRelation(relation).head)) ||
    [word, `is the ${word} of`].some((wording) => meaningOf(wording).sense === sense)
  );
}

export function dropsClue(candidate: Candidate): boolean {
  const { question, previous, fact, parent } = candidate;
  const stems = contentStems(question);
  const kept = contentStems(withoutNames(previous, [parent]).replace(/\bthe \p{Ll}+ _/u, ""));
  if (!kept.every((stem) => has(stems, stem))) return true;

  const { head } = parseRelation(fact.relation);
  if (head === "" || meaningOf(fact.relation).sense === "locate") return false;
  const rest = contentStems(fact.relation).filter((stem) => stem !== stemOf(head));
  const statesRelation = addedWords(candidate).some((word) => meansRelation(word, fact.relation));
  return !statesRelation || rest.filter((stem) => !has(stems, stem)).length > rest.length / 2;
}

export function isUnsupported(candidate: Candidate): boolean {
  const { fact, sentence, context, parent } = candidate;
  const stated = contentStems([sentence, fact.relation, parent.name].join(" "));
  const nearby = contentStems(context.join(" "));
  return addedWords(candidate).some((word) => {
    if (has(stated, stemOf(word)) || NEUTRAL_WORDS.has(word) || meansRelation(word, fact.relation))
      return false;
    // A class noun may come from another sentence. A name or a number from there would be an uncounted hop.
    return isCapitalised(word) || /\d/.test(word) || !has(nearby, stemOf(word));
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
