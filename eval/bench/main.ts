import { packagedFile } from "../../src/folders.js";
import { benchmarkExtraction } from "./extraction.js";
import { benchmarkSampling } from "./sampling.js";

const [name, file = packagedFile("examples/harbour.md")] = process.argv.slice(2);

if (name === "extraction") console.table(await benchmarkExtraction(file));
else if (name === "sampling") console.table(await benchmarkSampling());
else {
  console.error("Usage: npm run bench -- extraction [FILE] | sampling");
  process.exitCode = 2;
}
