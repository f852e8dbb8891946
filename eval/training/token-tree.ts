import { remember } from "../../src/collections.js";

/** Sequences of tokens with their shared beginnings merged, so that a text is evaluated once for all its lessons. */
export interface TokenTree {
  tokens: number[];
  /** The place of the token that each one follows, or -1. */
  parents: number[];
  /** What is to be learnt: a place, and the token that comes after it. */
  targets: [place: number, token: number][];
}

export function tokenTree(sequences: { prompt: number[]; reply: number[] }[]): TokenTree {
  const tree: TokenTree = { tokens: [], parents: [], targets: [] };
  const places = new Map<string, number>();
  for (const { prompt, reply } of sequences) {
    let place = -1;
    for (const [index, token] of [...prompt, ...reply].entries()) {
      if (index >= prompt.length) tree.targets.push([place, token]);
      // Nothing is learnt from what follows a reply's last token.
      if (index === prompt.length + reply.length - 1) break;
      place = remember(places, `${place} ${token}`, () => {
        tree.parents.push(place);
        return tree.tokens.push(token) - 1;
      });
    }
  }
  return tree;
}
