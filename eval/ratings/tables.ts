import { groupBy, sortBy, unique } from "../../src/collections.js";
import { wordsOf } from "../metrics/tokens.js";
import type { Table } from "../report/results.js";
import { kappa, share } from "../statistics.js";
import type { Item } from "./items.js";
import { hasHopsAsked, isSound, isUsable, type Rating, whyUnusable } from "./rating.js";

/** Shares come from a question's first rating. A second serves only to measure agreement. */
export interface Rated {
  item: Item;
  rating: Rating;
  second: Rating | undefined;
}

export function withRatings(items: Item[], ratings: Map<string, Rating[]>): Rated[] {
  return items.flatMap((item) => {
    const [rating, second] = ratings.get(item.id) ?? [];
    return rating ? [{ item, rating, second }] : [];
  });
}

export const usableShare = (rated: Rated[]) => share(rated, ({ item, rating }) => isUsable(item, rating));

export const hopsLabel = (hops: number | null) =>
  hops === null ? "2 or more hops" : `${hops} hop${hops === 1 ? "" : "s"}`;

const MOST_HOPS_SHOWN = 6;

export function ratingTables(rated: Rated[]): Table[] {
  const groups = [...groupBy(rated, ({ item }) => item.system).values()].flatMap((ofSystem) => [
    ...groupBy(
      sortBy(ofSystem, ({ item }) => item.hops ?? 0),
      ({ item }) => item.hops,
    ).values(),
  ]);
  const rows = (columns: (group: Rated[]) => Table["rows"][number]) =>
    groups.map((group) => ({
      system: group[0]?.item.system ?? "",
      asked: hopsLabel(group[0]?.item.hops ?? null),
      ...columns(group),
    }));
  const passing = (group: Rated[], test: (rating: Rating) => boolean) =>
    share(group, ({ rating }) => test(rating));

  return [
    {
      title: "Usable questions",
      note: `${describeRaters(rated)} A usable question passes all five tests; a sound one, all but the hop count.`,
      plot: ["usable", "sound"],
      rows: rows((group) => ({
        rated: group.length,
        usable: usableShare(group),
        sound: passing(group, isSound),
        "usable, from documents": usableShare(group.filter(({ item }) => item.kind === "document")),
        "usable, from contexts": usableShare(group.filter(({ item }) => item.kind === "context")),
        "median words": median(group.map(({ item }) => wordsOf(item.question).length)),
      })),
    },
    {
      title: "The five tests, and guess-proofness",
      note: "Guess-proofness is counted among usable questions: all, then those that the system marked so.",
      rows: rows((group) => {
        const usable = group.filter(({ item, rating }) => isUsable(item, rating));
        return {
          "well formed": passing(group, ({ wellFormed }) => wellFormed),
          faithful: passing(group, ({ faithful }) => faithful),
          right: passing(group, ({ right }) => right),
          "no give-away": passing(group, ({ noGiveAway }) => noGiveAway),
          "hops as asked": share(group, ({ item, rating }) => hasHopsAsked(item, rating)),
          "guess-proof": passing(usable, ({ guessProof }) => guessProof),
          "of those marked": passing(
            usable.filter(({ item }) => item.guessProof),
            ({ guessProof }) => guessProof,
          ),
        };
      }),
    },
    {
      title: "The paper's four measures",
      rows: rows((group) => ({
        "well formed": passing(group, ({ grammar }) => grammar === "yes"),
        "well formed or acceptable": passing(group, ({ grammar }) => grammar !== "no"),
        concise: passing(group, ({ concise }) => concise === "yes"),
        "concise or acceptable": passing(group, ({ concise }) => concise !== "no"),
        answerable: passing(group, ({ answerable }) => answerable),
        "answer matches": passing(group, ({ answerMatches }) => answerMatches),
      })),
    },
    {
      title: "Hops asked against hops found",
      note: "The number of questions by the hops that the rater counted. 0 means that it could not be worked out.",
      rows: rows((group) => {
        const found = groupBy(group, ({ rating }) => Math.min(rating.hops, MOST_HOPS_SHOWN));
        const columns = Array.from({ length: MOST_HOPS_SHOWN + 1 }, (_, hops) => [
          `found ${hops}${hops === MOST_HOPS_SHOWN ? "+" : ""}`,
          found.get(hops)?.length ?? 0,
        ]);
        return Object.fromEntries(columns);
      }),
    },
    faultTable(rated),
    agreementTable(rated),
  ];
}

function describeRaters(rated: Rated[]): string {
  const byKind = groupBy(rated, ({ rating }) => rating.raterKind);
  const sentences = [...byKind].map(([kind, group]) => {
    const names = unique(group.map(({ rating }) => rating.rater))
      .sort()
      .join(", ");
    return `${group.length} questions ${kind === "model" ? "are model-labelled" : "were rated by people"} (${names}).`;
  });
  return sentences.join(" ");
}

function faultTable(rated: Rated[]): Table {
  const systems = unique(rated.map(({ item }) => item.system));
  const byFault = [...groupBy(rated, ({ item, rating }) => whyUnusable(item, rating))].filter(
    ([fault]) => fault,
  );
  return {
    title: "Why questions are unusable",
    rows: sortBy(byFault, ([, group]) => -group.length).map(([fault = "", group]) => ({
      fault,
      ...Object.fromEntries(
        systems.map((system) => [system, group.filter(({ item }) => item.system === system).length]),
      ),
    })),
  };
}

function agreementTable(rated: Rated[]): Table {
  const twice = new Map(
    rated.flatMap(({ item, rating, second }) => (second ? [[item.id, { item, rating, second }]] : [])),
  );
  const fields = [
    "wellFormed",
    "faithful",
    "right",
    "noGiveAway",
    "hops",
    "guessProof",
    "grammar",
    "concise",
    "answerable",
    "answerMatches",
  ] as const;
  const judgements = (twice.size > 0 ? (["usable", ...fields] as const) : []).map((judgement) => {
    const pairs = [...twice.values()].map(({ item, rating, second }): [unknown, unknown] =>
      judgement === "usable"
        ? [isUsable(item, rating), isUsable(item, second)]
        : [rating[judgement], second[judgement]],
    );
    return {
      judgement,
      questions: pairs.length,
      same: share(pairs, ([a, b]) => a === b),
      "Cohen's kappa": kappa(pairs),
    };
  });
  return {
    title: "Agreement between raters",
    note: "Over the questions that two raters rated.",
    rows: judgements,
  };
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
