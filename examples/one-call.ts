// The main job: documents in, questions out.
import { generate } from "hopsmith";

for await (const { hops, question, answer } of generate("examples/harbour.md", { hops: [1, 2], count: 2 })) {
  console.log(`${hops}: ${question} ${answer}`);
}
