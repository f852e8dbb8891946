import { present } from "../collections.js";
import { stemOf, wordsOf } from "../documents/words.js";
import type { Rival } from "../graph/rivals.js";
import type { Chain } from "../graph/types.js";
import { introductionOf } from "./excerpts.js";
import type { Run } from "./run.js";

const kindIn = (classNoun: string | null | undefined) => stemOf(wordsOf(classNoun ?? "").at(-1) ?? "");

/**
 * A question says what kind of thing it asks for and hides, so a rival of another kind misleads nobody:
 * "Which song did the teacher write?" can be guessed though someone else wrote a book.
 */
export async function hasLikelyRivals(
  chain: Chain,
  rivals: Rival[][],
  classNouns: (string | null)[],
  { graph, stages, signal }: Run,
): Promise<boolean> {
  async function isLike(id: string, own: string): Promise<boolean> {
    const entity = graph.entity(id);
    const text = introductionOf(entity, present(graph.factsAbout(entity)[0], "a rival's fact"), graph.corpus);
    const { classNoun } = await stages.classify.invoke({ text, name: entity.name }, { signal });
    return kindIn(classNoun) === kindIn(classNouns[chain.clues.findIndex(({ parent }) => parent === own)]);
  }
  async function isLikely({ answer, hidden, standsFor }: Rival): Promise<boolean> {
    return (await isLike(answer, chain.answer)) && (hidden === "" || (await isLike(hidden, standsFor)));
  }
  const verdicts = await Promise.all(rivals.map((ofOne) => Promise.all(ofOne.map(isLikely))));
  return verdicts.every((ofOne) => ofOne.includes(true));
}
