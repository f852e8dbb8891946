import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { getFloat16 } from "@petamoriken/float16";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { packagedFile } from "../../src/folders.js";
import { sha256 } from "../../src/hash.js";
import { defaultManifest } from "../../src/llm/files/built-model.js";
import { download, hashOfFile } from "../../src/llm/files/download.js";
import { addLowRank, interleaveRotaryRows, quantizeQ8 } from "../../src/llm/files/tensor-math.js";
import { modelFile } from "../../src/llm/model-file.js";
import { folderWith } from "../support/files.js";

const content = Buffer.from("0123456789".repeat(10_000));

/** Serves `content` with ranges. `answer` may take a request over. */
async function serve(answer = () => false) {
  const ranges = [];
  const server = createServer((request, response) => {
    ranges.push(request.headers.range);
    if (answer(response, ranges.length, request)) return;
    const [, from = 0, to = content.length - 1] = request.headers.range?.match(/(\d+)-(\d+)?/) ?? [];
    const part = content.subarray(Number(from), Number(to) + 1);
    response
      .writeHead(request.headers.range ? 206 : 200, {
        "content-length": part.length,
        "accept-ranges": "bytes",
      })
      .end(part);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const file = { url, target: join(folderWith(), "model"), bytes: content.length, sha256: sha256(content) };
  return { file, ranges, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

const breakOffFirst = (response, count) =>
  count === 1 &&
  response
    .writeHead(200, { "content-length": content.length })
    .write(content.subarray(0, 30_000), () => setTimeout(() => response.destroy(), 200)) !== undefined;

afterEach(() => vi.unstubAllEnvs());

describe("a download", () => {
  it("goes on from where it broke off", async () => {
    using server = await serve(breakOffFirst);
    await expect(download(server.file)).rejects.toThrow(/stopped.*run the command again/);
    expect(existsSync(server.file.target)).toBe(false);
    await download(server.file);
    expect(server.ranges).toEqual([undefined, "bytes=30000-"]);
    expect(readFileSync(server.file.target).equals(content)).toBe(true);
  });

  it("starts over if the server ignores ranges", async () => {
    using server = await serve((response, count) => breakOffFirst(response, count) || response.end(content));
    await expect(download(server.file)).rejects.toThrow(/stopped/);
    await download(server.file);
    expect(readFileSync(server.file.target).equals(content)).toBe(true);
  });

  it("is discarded if its hash is wrong", async () => {
    using server = await serve();
    await expect(download({ ...server.file, sha256: "0" })).rejects.toThrow(/expected SHA-256/);
    expect([server.file.target, `${server.file.target}.part`].filter(existsSync)).toEqual([]);
  });

  it("by hf: name goes to the cache folder, and names a model that is not there", async () => {
    using server = await serve(
      (response, _, request) =>
        !request.url.startsWith("/a/b/resolve/main/c.gguf") && response.writeHead(404).end(),
    );
    const cache = folderWith();
    vi.stubEnv("HF_ENDPOINT", server.file.url);
    vi.stubEnv("HF_TOKEN", "");
    vi.stubEnv("XDG_CACHE_HOME", cache);
    const path = await modelFile("hf:a/b/c.gguf").fetch({});
    expect(path.startsWith(join(cache, "hopsmith"))).toBe(true);
    expect(readFileSync(path).equals(content)).toBe(true);
    await expect(modelFile("hf:a/b/other.gguf").fetch({})).rejects.toThrow(
      /Could not download hf:a\/b\/other.gguf/,
    );
  });
});

describe("the converter", () => {
  const weights = (length) =>
    fc.float32Array({ minLength: length, maxLength: length, min: -4, max: 4, noNaN: true });

  it("quantises each weight to within half a step", () => {
    fc.assert(
      fc.property(weights(64), (values) => {
        const view = new DataView(quantizeQ8(values).buffer);
        for (const [index, value] of values.entries()) {
          const block = Math.floor(index / 32) * 34;
          const step = getFloat16(view, block, true);
          expect(Math.abs(view.getInt8(block + 2 + (index % 32)) * step - value)).toBeLessThanOrEqual(
            step * 0.57 + 1e-5,
          );
        }
      }),
      { seed: 1 },
    );
  });

  it("merges an adapter as the plain matrix product does", () => {
    const [rows, columns, rank] = [3, 5, 6];
    fc.assert(
      fc.property(weights(rows * columns), weights(rank * columns), weights(rows * rank), (base, a, b) => {
        const merged = base.slice();
        addLowRank(merged, { a, b, rank, scale: 2 });
        for (const [at, value] of merged.entries()) {
          const products = Array.from(
            { length: rank },
            (_, k) => b[Math.floor(at / columns) * rank + k] * a[k * columns + (at % columns)],
          );
          expect(value).toBeCloseTo(base[at] + 2 * products.reduce((sum, product) => sum + product), 3);
        }
      }),
      { seed: 1 },
    );
  });

  it("interleaves the halves of each head", () => {
    expect([...interleaveRotaryRows(Float32Array.of(0, 1, 2, 3, 4, 5, 6, 7), 1, 4)]).toEqual([
      0, 2, 1, 3, 4, 6, 5, 7,
    ]);
  });

  it("is given the adapter that the manifest names", async () => {
    expect(await hashOfFile(packagedFile("models/adapter/adapter_model.safetensors"))).toBe(
      defaultManifest().adapterSha256,
    );
  });
});
