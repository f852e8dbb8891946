import { sortBy, unique } from "../collections.js";
import { fold, hasPhrase } from "../documents/phrases.js";
import type { ContextGraph } from "../graph/context-graph.js";
import { tidyArgument } from "../graph/mentions.js";
import { ChainSampler } from "../graph/sampler.js";
import type { GraphStore } from "../graph/store.js";
import type { Chain, Clue, Entity, Fact } from "../graph/types.js";
import { shows } from "./checks/names.js";
import type { Request } from "./options.js";
import { isAbout } from "./reading-plan.js";

const ANSWERS_AT_ONCE = 200;
const BOUNDS = { branching: 16, beam: 2000 };

/** Chains looked at for each question wanted, so that there is room to choose. */
const CHOICE = 10;

/** How far down the list of answers to go for each question wanted, before concluding that chains are too rare. */
const ANSWERS_PER_QUESTION = 400;

export const chainId = ({ answer, clues }: Chain) =>
  [answer, ...clues.map(({ fact }) => fact).sort()].join(" ");

/** A seeded sample of the chains that suit the request and `isWanted`, from the graph as it is now. */
export async function sampleCandidates(
  { graph, store, signal }: { graph: ContextGraph; store: GraphStore; signal: AbortSignal },
  request: Request,
  isWanted: (chain: Chain) => boolean,
): Promise<Chain[]> {
  const { hops, count, seed, about, answer } = request;
  const placeOf = (clue: Clue) => PLACES[request.spread](graph.fact(clue.fact));
  const sampler = new ChainSampler(store, {
    ...BOUNDS,
    seed,
    checked: graph.isChecked,
    allows: (clue, others) => others.every((other) => placeOf(other) !== placeOf(clue)),
  });
  const isOnTopic = ({ sentence, subject, object }: Fact) =>
    !about ||
    isAbout(about, sentence) ||
    [subject, object].some(({ entity }) => hasPhrase(entity.name, about));

  const all = (await sampler.answers())
    .map((id) => graph.entity(id))
    .filter((entity) => !answer || isCalled(entity, answer));
  const answers = sortBy(all, (entity) => (graph.factsAbout(entity).some(isOnTopic) ? 0 : 1)).slice(
    0,
    count * ANSWERS_PER_QUESTION,
  );

  const found = new Map(hops.map((length): [number, Chain[]] => [length, []]));
  for (let start = 0; start < answers.length; start += ANSWERS_AT_ONCE) {
    signal.throwIfAborted();
    const scarce = hops.filter((length) => (found.get(length)?.length ?? 0) < count * CHOICE);
    if (scarce.length === 0) break;
    const batch = answers.slice(start, start + ANSWERS_AT_ONCE).map(({ id }) => id);
    for (const chain of await sampler.chainsTo(batch, Math.max(...scarce))) {
      const suits = scarce.includes(chain.clues.length) && isWanted(chain) && !mustGiveAway(chain, graph);
      if (suits && chain.clues.some((clue) => isOnTopic(graph.fact(clue.fact))))
        found.get(chain.clues.length)?.push(chain);
    }
  }
  return [...found.values()].flat();
}

/** Those of the chains that still obey the graph's rules, now that more has been read. */
export async function stillValid(chains: Chain[], store: GraphStore): Promise<Chain[]> {
  const facts = new Set(chains.flatMap(({ clues }) => clues.map(({ fact }) => fact)));
  const sampler = new ChainSampler(store, {
    seed: 0,
    branching: Infinity,
    beam: Infinity,
    allows: ({ fact }) => facts.has(fact),
  });
  const answers = unique(chains.map(({ answer }) => answer));
  const valid = new Set(
    (await sampler.chainsTo(answers, Math.max(...chains.map(({ clues }) => clues.length)))).map(chainId),
  );
  return chains.filter((chain) => valid.has(chainId(chain)));
}

const PLACES: Record<Request["spread"], (fact: Fact) => unknown> = {
  sentence: ({ sentence }) => sentence,
  passage: ({ sentence }) => sentence.paragraphId,
  document: ({ sentence }) => sentence.passage.document,
};

function isCalled({ name, aliases }: Entity, answer: string): boolean {
  const plain = (text: string) => tidyArgument(fold(text));
  return [name, ...aliases].some((known) => plain(known) === plain(answer));
}

/** No wording can hide "Ferrow" while it names "Ferrow University", so the model need not try. */
function mustGiveAway({ clues }: Chain, graph: ContextGraph): boolean {
  if (!graph.isChecked) return false;
  return clues.some((clue, index) => {
    const child = graph.entity(clue.child);
    return clues
      .slice(0, index + 1)
      .some(({ parent }) => shows(`What ${child.name}`, graph.entity(parent), [child]));
  });
}
