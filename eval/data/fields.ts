import { z } from "zod";

export const filledText = z.string().regex(/\S/, "is blank");

/** A place in a list, counted from 0. */
export const position = z.int().min(0, "should be 0 or more");

export const filledList = <Item extends z.ZodType>(item: Item) => z.array(item).min(1, "is empty");
