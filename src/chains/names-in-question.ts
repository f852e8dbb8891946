import { sortBy } from "../collections.js";
import { findPhrase, type Range } from "../documents/phrases.js";
import type { Entity } from "../graph/types.js";

/** What the question stages need to know of an entity. */
export type Named = Pick<Entity, "name" | "kind" | "aliases">;

/** Where a question names the entity, by the longest of its names that the question uses. */
export function findNamed(question: string, { name, aliases }: Pick<Named, "name" | "aliases">): Range[] {
  const forms = sortBy([name, name.replace(/^The /, ""), ...aliases], (form) => -form.length);
  return forms.map((form) => findPhrase(question, form)).find((found) => found.length > 0) ?? [];
}

/** The question with these entities' names blanked out, and every other word where it was. */
export function withoutNames(question: string, entities: Named[]): string {
  return sortBy(entities, ({ name }) => -name.length).reduce(
    (text, entity) =>
      findNamed(text, entity).reduce(
        (rest, { start, end }) => rest.slice(0, start) + "_".repeat(end - start) + rest.slice(end),
        text,
      ),
    question,
  );
}
