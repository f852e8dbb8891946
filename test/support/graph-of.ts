import { Corpus } from "../../src/documents/corpus.js";
import { documentFromText } from "../../src/documents/read-file.js";
import { ContextGraph } from "../../src/graph/context-graph.js";

/** The graph of texts in which each sentence is followed by the model's facts: "It stars Ben. {Film | stars | Ben}". */
export function graphOf(...annotated) {
  const documents = annotated.map((text, index) =>
    documentFromText(`doc${index}`, text.replace(/ \{.*?\}/g, ""), "markdown"),
  );
  const graph = new ContextGraph(new Corpus(documents), 10);
  const dropped = graph.corpus.passages.flatMap((passage) => {
    const source = annotated[documents.indexOf(passage.document)];
    const facts = passage.sentences.flatMap(({ span }, sentence) => {
      const braces = source.slice(source.indexOf(span.text) + span.text.length).match(/^(?: \{.*?\})*/)[0];
      return [...braces.matchAll(/\{(.*?)\}/g)].map(([, line]) => {
        const [subject, relation, object, qualifier = null] = line.split(" | ");
        return { subject, relation, object, qualifier, sentence, doubt: 0 };
      });
    });
    return graph.addPassage(passage, facts);
  });
  return { graph, facts: [...graph.facts.values()], dropped };
}
