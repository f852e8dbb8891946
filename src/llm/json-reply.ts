import { ReplyError } from "./reply-error.js";

/** The JSON object in a reply, which a model with no grammar may wrap in thoughts, prose or a fence. */
export function jsonIn(reply: string): unknown {
  const spoken = reply.split("</think>").at(-1) ?? "";
  try {
    return JSON.parse(spoken.slice(spoken.indexOf("{"), spoken.lastIndexOf("}") + 1));
  } catch {
    throw new ReplyError("malformed-reply", "The reply holds no JSON object.", reply);
  }
}
