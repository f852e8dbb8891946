import { canDescribe, clueKey } from "../../src/graph/clues.js";

export const chainName = ({ answer, clues }) => `${answer}:${clues.map((clue) => clue.fact).sort()}`;

/** Tries every tree of facts and keeps those that obey the rules, each rule checked in the plainest way. */
export function oracle({ entities, facts, mentions }, mostHops) {
  const clues = facts.flatMap((fact) =>
    [
      ["subject", "object"],
      ["object", "subject"],
    ].map(([side, other]) => ({
      fact: fact.id,
      sentence: fact.sentence.id,
      parent: fact[side].entity.id,
      child: fact[other].entity.id,
      key: clueKey(fact, side),
      usable: canDescribe(fact, side),
      listed: fact[side].isListed,
    })),
  );
  const alike = (clue) => clues.filter((other) => other.child === clue.child && other.key === clue.key);
  const fits = (clue) => new Set(alike(clue).map((other) => other.parent));
  const isFirstStatement = (clue) =>
    alike(clue).find((other) => other.parent === clue.parent && other.usable) === clue;
  const sentencesOf = (id) =>
    mentions.filter(({ entity }) => entity.id === id).map(({ sentence }) => sentence.id);
  const kindOf = (id) => entities.find((entity) => entity.id === id).kind;

  function obeysRules({ answer, clues: tree }) {
    const members = [answer, ...tree.map((clue) => clue.child)];
    const adjacent = (a, b) =>
      tree.some(({ parent, child }) => (parent === a && child === b) || (parent === b && child === a));
    const hasShortcut = members.some((a) =>
      members.some(
        (b) => a !== b && !adjacent(a, b) && sentencesOf(a).some((id) => sentencesOf(b).includes(id)),
      ),
    );
    const isSingledOut = (id) => {
      const [first, second, third] = tree.filter((clue) => clue.parent === id);
      if (!first) return true;
      if (third || (id !== answer && !["name", "term"].includes(kindOf(id)))) return false;
      if (!second) return fits(first).size === 1 && !alike(first).some((clue) => clue.listed);
      return (
        fits(first).size > 1 &&
        fits(second).size > 1 &&
        [...fits(first)].filter((fit) => fits(second).has(fit)).length === 1
      );
    };
    return (
      new Set(tree.map((clue) => clue.sentence)).size === tree.length &&
      !hasShortcut &&
      members.every(isSingledOut)
    );
  }

  /** With a hidden entity left free, does the rest of the question reach an answer through other entities? */
  function isGuessProof({ answer, clues: tree }) {
    const hidden = tree.filter(({ child }) => tree.some(({ parent }) => parent === child));
    return hidden.every((start) => {
      const path = [start];
      while (path.at(-1).parent !== answer) path.push(tree.find(({ child }) => child === path.at(-1).parent));
      const own = [start.child, ...path.map(({ parent }) => parent)];
      const reaches = (below, level) => {
        if (level === path.length) return true;
        const second = tree.find((clue) => clue.parent === path[level].parent && clue !== path[level]);
        return clues.some(
          (clue) =>
            clue.usable &&
            clue.child === below &&
            clue.key === path[level].key &&
            !own.includes(clue.parent) &&
            (!second || fits(second).has(clue.parent)) &&
            reaches(clue.parent, level + 1),
        );
      };
      return entities.some(({ id }) => reaches(id, 0));
    });
  }

  const usable = clues.filter(isFirstStatement);
  const found = new Map();
  let trees = entities.map(({ id }) => ({ answer: id, clues: [] }));
  for (let hops = 1; hops <= mostHops; hops++) {
    const grown = trees.flatMap((tree) => {
      const members = [tree.answer, ...tree.clues.map((clue) => clue.child)];
      return usable
        .filter((clue) => members.includes(clue.parent) && !members.includes(clue.child))
        .map((clue) => ({ answer: tree.answer, clues: [...tree.clues, clue] }));
    });
    trees = [...new Map(grown.map((tree) => [chainName(tree), tree])).values()];
    for (const tree of trees.filter(obeysRules)) found.set(chainName(tree), isGuessProof(tree));
  }
  return found;
}
