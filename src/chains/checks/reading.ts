import { contentStems } from "../../documents/words.js";
import type { RejectionReason } from "../../rejection.js";
import type { Named } from "../names-in-question.js";

/** Why the reader's answers to one step count against it, if they do. A step of an intersection may have several. */
export function readingFault(
  answers: string[],
  parent: Named,
  isAlone: boolean,
): RejectionReason | undefined {
  if (answers.length === 0) return "reader-cannot-tell";
  const others = answers.filter((answer) => !isNameFor(answer, parent));
  if (!isAlone || others.length === 0) return undefined;
  return others.length < answers.length ? "several-answers" : "reader-disagrees";
}

/** The reader may give a name in part, or with a word or two around it. */
function isNameFor(answer: string, { name, aliases }: Named): boolean {
  const given = contentStems(answer);
  return [name, ...aliases].map(contentStems).some((known) => {
    const shared = known.filter((stem) => given.includes(stem)).length;
    return (
      shared === Math.min(known.length, given.length) && shared * 3 >= Math.max(known.length, given.length, 1)
    );
  });
}
