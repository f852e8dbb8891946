import { defineConfig } from "vitest/config";

export default defineConfig({
  // Node 20 cannot parse `await using` itself.
  oxc: { target: "node20" },
  test: {
    globalSetup: "test/support/global-setup.ts",
    // Two models decoding at once on few cores are a hundred times slower than one.
    fileParallelism: false,
    testTimeout: 480_000,
    hookTimeout: 300_000,
    // A developer's own database must never be the tests' default store.
    env: { NEO4J_URI: "", NEO4J_USERNAME: "", NEO4J_PASSWORD: "", NEO4J_DATABASE: "" },
  },
});
