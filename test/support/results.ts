export const rowsOf = ({ tables }, title) => tables.find((table) => table.title.startsWith(title)).rows;

export const GOOD_VERDICT = {
  wellFormed: true,
  faithful: true,
  right: true,
  noGiveAway: true,
  hops: 2,
  guessProof: false,
  grammar: "yes",
  concise: "yes",
  answerable: true,
  answerMatches: true,
  fault: "none",
};
