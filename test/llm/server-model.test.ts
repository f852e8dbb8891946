import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { generate } from "../../src/index.js";
import { collect, folderWith } from "../support/files.js";
import { faithfulReply } from "../support/scripted-model.js";

const KEY = "sk-very-secret";
afterEach(() => vi.unstubAllEnvs());

/** An OpenAI-compatible server. `fault` may answer a call in its place, with a status, headers and a message. */
async function serve({ models = ["only"], fault = () => undefined } = {}) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const send = (status, headers, body) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body));
    if (request.url === "/v1/models") return send(200, {}, { data: models.map((id) => ({ id })) });
    const body = await json(request);
    calls.push({ ...body, path: request.url, key: request.headers.authorization, time: Date.now() });
    const [status, headers, message] = fault(calls.length) ?? [];
    if (status) return send(status, headers, { error: { message } });
    const content = JSON.stringify(faithfulReply(JSON.parse(body.messages.at(-1).content)));
    send(
      200,
      {},
      { choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }] },
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, calls };
}

const ask = (model, workspace = folderWith()) =>
  collect(
    generate(
      { source: "doc", text: "Nora Quill was born in Ferrow." },
      { model, workspace, hops: 1, answer: "Ferrow" },
    ),
  );

it("a server's only model is sent a schema and the key, which is not stored", async () => {
  vi.stubEnv("HOPSMITH_API_KEY", KEY);
  const [{ url, calls }, workspace] = [await serve(), folderWith()];
  expect(await ask(url, workspace)).toMatchObject([{ answer: "Ferrow" }]);
  expect(calls[0]).toMatchObject({
    model: "only",
    key: `Bearer ${KEY}`,
    response_format: { type: "json_schema" },
  });
  expect(readFileSync(join(workspace, "replies.jsonl"), "utf8")).not.toContain(KEY);
});

it("one of several models must be named, and OpenAI's key is not sent to it", async () => {
  vi.stubEnv("OPENAI_API_KEY", KEY);
  const { url, calls } = await serve({ models: ["small", "big:8b"] });
  await expect(ask(url)).rejects.toThrow(/Say which model.*"big:8b"/);
  await ask(`${url}/v1/#big:8b`);
  expect(calls[0]).toMatchObject({ model: "big:8b", path: "/v1/chat/completions" });
  expect(calls[0].key).not.toContain(KEY);
});

it("a rate limit is waited out", async () => {
  const { url, calls } = await serve({
    fault: (call) => (call === 1 ? [429, { "retry-after": "3" }, "Slow down"] : undefined),
  });
  expect(await ask(url)).toHaveLength(1);
  expect(calls[1].time - calls[0].time).toBeGreaterThanOrEqual(2900);
});

it("a wrong key is tried once, and not repeated in the message", async () => {
  vi.stubEnv("HOPSMITH_API_KEY", KEY);
  const { url, calls } = await serve({ fault: () => [401, {}, `${KEY} is no good`] });
  await expect(ask(url)).rejects.toThrow(/401 \[key\] is no good/);
  expect(calls).toHaveLength(1);
});

it("a redirect is not followed, and retries are bounded", async () => {
  const elsewhere = await serve();
  const { url, calls } = await serve({
    fault: () => [307, { location: `${elsewhere.url}/v1/chat/completions` }, "Moved"],
  });
  await expect(ask(url)).rejects.toThrow(/The model failed: 307/);
  expect([calls.length, elsewhere.calls.length]).toEqual([4, 0]);
});

it("a password in the address is refused, and not shown", async () => {
  await expect(ask(`http://me:${KEY}@127.0.0.1:1/v1`)).rejects.toThrow(/^A server is named as[^@]*$/);
});
