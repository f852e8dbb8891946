import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";
import { HopsmithError, messageOf } from "../errors.js";

/** Time in the queue does not count towards the time-out, which stays under Node's own five minutes. */
const PATIENCE = { maxConcurrency: 4, maxRetries: 3, timeout: 240_000 };
const LISTING_TIMEOUT_MS = 20_000;

const listingSchema = z.object({ data: z.array(z.object({ id: z.string() })).min(1) });

/** A model behind an OpenAI-compatible API, named as `http://host:port/v1#model`. */
export async function serverModel(address: string): Promise<{ chat: ChatOpenAI; id: string }> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || url.username || url.password || url.search) {
    throw new HopsmithError(
      "bad-option",
      "A server is named as http://host:port/v1#model, with no password or query. Put its key in HOPSMITH_API_KEY.",
    );
  }
  const baseURL = url.origin + url.pathname.replace(/\/(?:chat\/completions\/?)?$/, "").replace(/^$/, "/v1");
  // OPENAI_API_KEY is for OpenAI, so it must not go to whichever server is named.
  const apiKey = process.env.HOPSMITH_API_KEY || "no-key";
  const model = decodeURIComponent(url.hash.slice(1)) || (await onlyModelAt(baseURL, apiKey));
  const configuration = { baseURL, fetch: guarded(apiKey), organization: null, project: null };
  return {
    chat: new ChatOpenAI({ model, apiKey, configuration, temperature: 0, ...PATIENCE }),
    id: `${baseURL}#${model}`,
  };
}

/** A redirect would take the documents to a server that nobody named, and an error may quote the key. */
function guarded(apiKey: string): typeof fetch {
  return async (input, init) => {
    const response = await fetch(input, { ...init, redirect: "manual" });
    return response.ok
      ? response
      : new Response((await response.text()).replaceAll(apiKey, "[key]"), response);
  };
}

async function onlyModelAt(baseURL: string, apiKey: string): Promise<string> {
  const names = await guarded(apiKey)(`${baseURL}/models`, {
    headers: { authorization: `Bearer ${apiKey}` },
    signal: AbortSignal.timeout(LISTING_TIMEOUT_MS),
  })
    .then(async (response) => {
      if (!response.ok) throw new Error(`status ${response.status}`);
      return listingSchema.safeParse(await response.json()).data?.data.map(({ id }) => id) ?? [];
    })
    .catch((error) => {
      throw new HopsmithError(
        "model-unavailable",
        `Could not list the models at ${baseURL} (${messageOf(error.cause ?? error)}). Check that the server is up, and its key is in HOPSMITH_API_KEY.`,
      );
    });
  if (names.length === 1 && names[0]) return names[0];
  const offered = names.length > 0 ? ` It has ${JSON.stringify(names.slice(0, 8))}.` : "";
  throw new HopsmithError("bad-option", `Say which model to use, as ${baseURL}#NAME.${offered}`);
}
