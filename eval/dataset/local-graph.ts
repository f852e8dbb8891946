import type { RunnableConfig } from "@langchain/core/runnables";
import { titleOf } from "../../src/chains/excerpts.js";
import { extractInputOf } from "../../src/chains/read.js";
import type { Stages } from "../../src/chains/stages.js";
import { unique } from "../../src/collections.js";
import { Corpus } from "../../src/documents/corpus.js";
import type { Sentence } from "../../src/documents/types.js";
import { contentStems } from "../../src/documents/words.js";
import { ContextGraph } from "../../src/graph/context-graph.js";
import type { Entity, Fact } from "../../src/graph/types.js";
import { unlessFaulty } from "../../src/llm/reply-error.js";
import { tuned } from "../../src/prompts/tuned.js";
import type { MultiHopRecord } from "../data/multi-hop.js";
import type { Text } from "../lab/texts.js";
import { answerF1 } from "../metrics/answers.js";
import { ratio } from "../metrics/ratios.js";

/** A fact, read as a clue to `parent`. */
export interface Edge {
  fact: Fact;
  parent: Entity;
  child: Entity;
}

/** The least word F1 at which two wordings count as one name. */
export const SAME_NAME = 0.5;

export const likenessTo = (wanted: string, { name, aliases }: Entity) =>
  Math.max(...[name, ...aliases].map((known) => answerF1(known, wanted)));

/** The share of the words of `part` that `whole` has too. */
export function coverage(part: string, whole: string): number {
  const [stems, known] = [contentStems(part), contentStems(whole)];
  return ratio(stems.filter((stem) => known.includes(stem)).length, stems.length);
}

/** A data set cuts sentences in its own way, so they are matched by their words. */
export const isSameSentence = (a: string, b: string) => Math.max(coverage(a, b), coverage(b, a)) > 0.9;

/** The facts of one record's supporting sentences. */
export class LocalGraph {
  private constructor(
    readonly graph: ContextGraph,
    private readonly supporting: Sentence[],
    private readonly stages: Stages,
    private readonly config: RunnableConfig,
  ) {}

  static async read(
    { evidence }: MultiHopRecord,
    { document }: Text,
    stages: Stages,
    config: RunnableConfig,
  ) {
    const graph = new ContextGraph(new Corpus([document]), undefined);
    const supporting = graph.corpus.sentences.filter(({ span }) =>
      evidence.some((cited) => isSameSentence(span.text, cited)),
    );
    const read = await Promise.all(
      unique(supporting.map(({ passage }) => passage)).map(async (passage) => {
        const { title, sentences } = extractInputOf(passage);
        const last = passage.sentences.findLastIndex((sentence) => supporting.includes(sentence));
        const { facts } = await stages.extract.invoke(
          { title, sentences: sentences.slice(0, last + 1) },
          config,
        );
        return { passage, facts };
      }),
    );
    for (const { passage, facts } of read) graph.addPassage(passage, facts);
    return new LocalGraph(graph, supporting, stages, config);
  }

  /** The supporting sentences' facts about `name`. */
  edgesFrom(name: string): Edge[] {
    return [...this.graph.facts.values()]
      .filter(({ sentence }) => this.supporting.includes(sentence))
      .flatMap((fact) => [
        { fact, parent: fact.subject.entity, child: fact.object.entity },
        { fact, parent: fact.object.entity, child: fact.subject.entity },
      ])
      .filter(({ parent }) => likenessTo(name, parent) > SAME_NAME);
  }

  /** The extractor gives a few facts a sentence, which need not be those asked about. This has it say more of `subjects`. */
  async lookAgain(subjects: string[]): Promise<void> {
    const looks = this.supporting.flatMap((sentence) =>
      subjects
        .filter(
          (subject) => coverage(subject, `${titleOf(sentence.passage)} ${sentence.span.text}`) > SAME_NAME,
        )
        .map(async (subject) => {
          const { passage, span } = sentence;
          const prompt = tuned.finishFact(
            { title: titleOf(passage), earlier: [], sentence: span.text },
            { subject },
          );
          const reply = await unlessFaulty(this.stages.ask(prompt, 0, this.config));
          const place = passage.sentences.indexOf(sentence);
          return { passage, facts: reply?.facts.map((fact) => ({ ...fact, sentence: place })) ?? [] };
        }),
    );
    for (const { passage, facts } of await Promise.all(looks)) this.graph.addPassage(passage, facts);
  }
}
