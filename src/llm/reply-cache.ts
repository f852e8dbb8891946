import { z } from "zod";
import { Journal } from "../journal.js";

const replySchema = z.object({
  text: z.string(),
  cutShort: z.boolean(),
  /** For each line of the text, minus its log probability. Empty if the model reports none. */
  doubts: z.array(z.number()),
});

export type Reply = z.infer<typeof replySchema>;

export type ReplyCache = Journal<Reply>;

export const openReplyCache = (file?: string): Promise<ReplyCache> => Journal.open(replySchema, file);
