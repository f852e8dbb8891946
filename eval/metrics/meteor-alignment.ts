import { present } from "../../src/collections.js";
import type { MeteorWord } from "./meteor-words.js";

const BEAM_WIDTH = 40;

export interface Match {
  predicted: MeteorWord;
  reference: MeteorWord;
  isExact: boolean;
}

export interface Alignment {
  matches: Match[];
  /** Runs of matches that are adjacent, and in the same order, in both texts. */
  chunks: number;
}

interface Candidate extends Match {
  predictedAt: number;
  referenceAt: number;
}

interface PartialAlignment extends Alignment {
  matches: Candidate[];
  exactMatches: number;
}

/**
 * Pairs words that are the same or share a stem, each word at most once. Finding the fewest chunks is
 * NP-hard, so this is a beam search along the reference, as METEOR's is.
 */
export function align(prediction: MeteorWord[], reference: MeteorWord[]): Alignment {
  let beam: PartialAlignment[] = [{ matches: [], chunks: 0, exactMatches: 0 }];
  for (const [referenceAt, word] of reference.entries()) {
    const candidates = prediction.flatMap((predicted, predictedAt) =>
      predicted.stem === word.stem
        ? [{ predicted, predictedAt, reference: word, referenceAt, isExact: predicted.text === word.text }]
        : [],
    );
    beam = beam
      .flatMap((partial) => [...candidates.flatMap((match) => extended(partial, match) ?? []), partial])
      .sort(bestFirst)
      .slice(0, BEAM_WIDTH);
  }
  return present(beam[0], "an alignment");
}

function extended(partial: PartialAlignment, match: Candidate): PartialAlignment | undefined {
  const { matches, chunks, exactMatches } = partial;
  if (matches.some(({ predictedAt }) => predictedAt === match.predictedAt)) return undefined;
  const last = matches.at(-1);
  const continuesChunk =
    last?.predictedAt === match.predictedAt - 1 && last.referenceAt === match.referenceAt - 1;
  return {
    matches: [...matches, match],
    chunks: chunks + (continuesChunk ? 0 : 1),
    exactMatches: exactMatches + (match.isExact ? 1 : 0),
  };
}

function bestFirst(a: PartialAlignment, b: PartialAlignment): number {
  return b.exactMatches - a.exactMatches || b.matches.length - a.matches.length || a.chunks - b.chunks;
}
