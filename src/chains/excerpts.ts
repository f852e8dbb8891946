import { groupBy, sortBy, unique } from "../collections.js";
import type { Corpus } from "../documents/corpus.js";
import { contains } from "../documents/phrases.js";
import type { Passage, Sentence } from "../documents/types.js";
import { contentStems } from "../documents/words.js";
import type { Entity, Fact } from "../graph/types.js";

const INTRODUCING_SENTENCES = 2;
const LOOK_ALIKES = 2;

/** The document's heading and the section's, which is all that the model is told of where a passage stands. */
export function titleOf({ headings }: Passage): string {
  return unique([headings[0], headings.at(-1)])
    .flatMap((heading) => heading?.text.slice(0, 100) ?? [])
    .join(": ");
}

/** Parts of documents as one text for the reader, each after its title. */
export function readerText(parts: { title: string; sentences: string[] }[]): string {
  return parts
    .flatMap(({ title, sentences }) => (title ? [`[${title}]`, ...sentences] : sentences))
    .join(" ");
}

/** Where a text first names a thing is where it says what the thing is. */
export function introductionOf(entity: Entity, fact: Fact, corpus: Corpus): string {
  const naming = corpus.sentencesWith(entity.name).slice(0, INTRODUCING_SENTENCES);
  return excerpt(naming.length > 0 ? naming : withWhatItLeansOn(fact));
}

/** A fact's evidence, among the other sentences about `child` that are likeliest to offer another answer. */
export function evidenceAmongLookAlikes(fact: Fact, child: Entity, corpus: Corpus): string {
  const evidence = withWhatItLeansOn(fact);
  const stems = new Set(contentStems(fact.relation));
  const others = unique([child.name, ...child.aliases].flatMap((name) => corpus.sentencesWith(name))).filter(
    (sentence) => !evidence.includes(sentence),
  );
  const likeness = ({ span }: Sentence) => contentStems(span.text).filter((stem) => stems.has(stem)).length;
  return excerpt([...evidence, ...sortBy(others, (other) => -likeness(other)).slice(0, LOOK_ALIKES)]);
}

/** To tell who "he" is, the reader needs every sentence since he was named. */
function withWhatItLeansOn({ sentence, subject, object }: Fact): Sentence[] {
  const { sentences } = sentence.passage;
  const places = [subject, object].map(({ mention }) =>
    sentences.findIndex(({ span }) => contains(span, mention)),
  );
  return sentences.slice(Math.max(0, Math.min(...places)), sentences.indexOf(sentence) + 1);
}

function excerpt(sentences: Sentence[]): string {
  const inOrder = sortBy(sentences, ({ span }) => span.start);
  return readerText(
    [...groupBy(inOrder, ({ passage }) => titleOf(passage))].map(([title, own]) => ({
      title,
      sentences: own.map(({ span }) => span.text),
    })),
  );
}
