// Each stage is a LangChain Runnable. This one reads facts, and pipes them on.
import { type ExtractOutput, openStages } from "hopsmith";

await using stages = await openStages();

const factLines = stages.extract.pipe(({ facts }: ExtractOutput) =>
  facts.map(({ subject, relation, object }) => `${subject} | ${relation} | ${object}`),
);

// The paragraphs of a batch are decoded together.
const paragraphs = await factLines.batch([
  { sentences: ["Glass Harvest is a film directed by Nora Quill.", "It stars Ben Tolland."] },
  { sentences: ["The Kestrel Bridge crosses the River Lenn."] },
]);
console.log(paragraphs.flat().join("\n"));
