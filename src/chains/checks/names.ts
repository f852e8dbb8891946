import { hasPhrase } from "../../documents/phrases.js";
import { contentStems, isCapitalised, isFunctionWord, wordsOf } from "../../documents/words.js";
import { findNamed, type Named, withoutNames } from "../names-in-question.js";
import type { Candidate } from "./candidate.js";

export function lacksName({ question, named }: Candidate): boolean {
  return named.some((entity) => findNamed(question, entity).length === 0);
}

export function givesAway({ question, hidden, named }: Candidate): boolean {
  return hidden.some((entity) => shows(question, entity, named));
}

/** Part of a hidden name may show inside a name that the question must give: "Ridley Scott" for Tony Scott. */
export function shows(question: string, entity: Named, named: Named[]): boolean {
  const fullNames = [entity.name, ...entity.aliases.filter((alias) => !hasPhrase(entity.name, alias))];
  if (fullNames.some((name) => hasPhrase(question, name.replace(/^The /, "")))) return true;

  const bare = withoutNames(question, named);
  const words = wordsOf(bare).slice(1);
  const parts = [entity.name, ...entity.aliases].flatMap(wordsOf).filter((word) => !isFunctionWord(word));
  // In lower case, part of a name is a class noun: "the river" for the River Lenn.
  const singlesOut = (word: string) => isCapitalised(word) || /\d/.test(word);
  if (parts.some((part) => singlesOut(part) && words.includes(part))) return true;

  const stems = contentStems(entity.name);
  const shown = new Set(contentStems(entity.kind === "name" ? bare : question));
  const share = stems.filter((stem) => shown.has(stem)).length / stems.length;
  return share > (entity.kind === "name" ? 0.99 : 0.6);
}
