import picocolors from "picocolors";
import type { Summary } from "../events.js";
import type { Question } from "../question.js";
import { REJECTION_REASONS, type RejectionReason } from "../rejection.js";

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function readableQuestion(
  { hops, question, answer, steps, guessProof }: Question,
  inColour: boolean,
): string {
  const { bold, cyan, dim, green } = picocolors.createColors(inColour);
  const label = `[${plural(hops, "hop")}${hops > 1 && guessProof ? ", guess-proof" : ""}]`;
  const ladder = steps.flatMap((step, index) => [
    ...(index < hops - 1 ? [`  ${index + 1}. ${step.question}`] : []),
    dim(`  ${index < hops - 1 ? "  " : `${index + 1}.`} “${step.evidence.text}”`),
  ]);
  return [`${cyan(label)} ${bold(question)}`, `  Answer: ${green(answer)}`, ...ladder, "", ""].join("\n");
}

/** The counts for each reason are given when they explain a shortfall. */
export function readableSummary(
  { hops, rejections, passages, passagesRead, facts }: Summary,
  took: string,
): string {
  const made = hops.map((tally) => `${tally.made} of ${tally.asked} at ${plural(tally.hops, "hop")}`);
  const lines = [
    `Made ${made.join(", ")} in ${took}, from ${plural(facts, "fact")} in ${passagesRead} of ${plural(passages, "passage")}.`,
  ];
  const short = hops.filter((tally) => tally.made < tally.asked);
  for (const tally of short) {
    const found =
      tally.chainsTried === 0
        ? "no suitable chain was found"
        : `${plural(tally.chainsTried, "chain")} tried, ${tally.chainsTried - tally.made} rejected`;
    lines.push(`  Short at ${plural(tally.hops, "hop")}: ${found}.`);
  }
  const counts = (Object.entries(rejections) as [RejectionReason, number][]).sort(([, a], [, b]) => b - a);
  if (short.length > 0) {
    for (const [reason, count] of counts)
      lines.push(`  ${String(count).padStart(4)} ${reason}: ${REJECTION_REASONS[reason]}`);
  } else if (counts.length > 0) {
    lines.push(`  Rejected on the way: ${counts.map(([reason, count]) => `${count} ${reason}`).join(", ")}.`);
  }
  return lines.join("\n");
}
