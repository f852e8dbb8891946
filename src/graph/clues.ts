import { mayBeUsed } from "./fact-checks.js";
import { meaningOf } from "./relations.js";
import type { Fact } from "./types.js";

export type Side = "subject" | "object";

const opposite = (side: Side): Side => (side === "subject" ? "object" : "subject");

/** The key of the clue that describes one side of a fact. A date is no rival to a place, so the sort is in it. */
export function clueKey(fact: Fact, side: Side): string {
  const { sense, lead } = meaningOf(fact.relation);
  const { kind } = fact[side].entity;
  const role = lead === "either" ? "either" : lead === side ? "first" : "second";
  return `${sense}/${role}/${kind === "date" || kind === "quantity" ? kind : "thing"}`;
}

/** Whether a question may ask for one side of a fact, or describe it, by naming the other. */
export function canDescribe(fact: Fact, side: Side): boolean {
  const [parent, child] = [fact[side].entity, fact[opposite(side)].entity];
  if (!mayBeUsed(fact) || parent.kind === "vague" || child.kind === "vague" || child.hasNamesake)
    return false;
  // Finding out another name for the same thing is not a step of reasoning.
  return !(meaningOf(fact.relation).sense === "alias" && parent.kind === "name" && child.kind === "name");
}
