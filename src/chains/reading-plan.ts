import { sortBy, takingTurns, unique } from "../collections.js";
import type { Corpus } from "../documents/corpus.js";
import { hasPhrase } from "../documents/phrases.js";
import type { Passage, Sentence } from "../documents/types.js";
import { contentStems } from "../documents/words.js";
import type { ContextGraph } from "../graph/context-graph.js";
import { parseRelation } from "../graph/relations.js";
import type { Chain, Entity } from "../graph/types.js";
import { seededFraction } from "../hash.js";
import type { Request } from "./options.js";

/** Up to this many passages are simply all read: nearly all would bear on some chain anyway. */
const SMALL_CORPUS = 48;
const FIRST_WAVE = 24;

/** An entity in more unread passages than this is a hub, and only the likeliest of them are read for it. */
const HUB_PASSAGES = 4;

export function isAbout(topic: string, { span, passage }: Sentence): boolean {
  const stems = contentStems([span, ...passage.headings].map(({ text }) => text).join(" "));
  const wanted = contentStems(topic);
  return wanted.length > 0 ? wanted.every((stem) => stems.includes(stem)) : hasPhrase(span.text, topic);
}

/** The passages where a chain for this request can start or end, taking the documents in turn. */
export function startingPassages(corpus: Corpus, { answer, about, seed }: Request): Passage[] {
  const relevant = answer
    ? corpus.sentencesWith(answer)
    : corpus.sentences.filter((sentence) => !about || isAbout(about, sentence));
  const shuffled = sortBy(unique(relevant.map(({ passage }) => passage)), ({ sentences }) =>
    seededFraction(seed, sentences[0]?.id ?? ""),
  );
  return takingTurns(shuffled, ({ document }) => document);
}

/** What to read next, or nothing when no unread passage can help. Each wave doubles what has been read. */
export function nextWave(graph: ContextGraph, starts: Passage[]): Passage[] {
  const isUnread = (passage: Passage) => !graph.readPassages.has(passage);
  const { passages } = graph.corpus;
  if (passages.length <= SMALL_CORPUS) return passages.filter(isUnread);

  // Scattered passages seldom connect, so half of a wave follows up the names found so far, rarest first.
  const size = Math.max(FIRST_WAVE, graph.readPassages.size);
  const mentions = graph.entities
    .filter(({ kind }) => kind === "name" || kind === "term")
    .map((entity) => unreadMentioning(entity, graph));
  const followUps = unique(
    sortBy(mentions, (list) => list.length).flatMap((list) => list.slice(0, HUB_PASSAGES)),
  );
  return unique([
    ...followUps.slice(0, size / 2),
    ...starts.filter(isUnread).slice(0, size),
    ...followUps,
  ]).slice(0, size);
}

/** Unread passages that could show a clue of this chain to fit something else, or offer a shorter route. */
export function passagesBearingOn({ answer, clues }: Chain, graph: ContextGraph): Passage[] {
  if (!graph.isChecked) return [];
  const names = [answer, ...clues.map(({ child }) => child)].map((id) => graph.entity(id).name);
  return clues.flatMap((clue) => {
    const child = graph.entity(clue.child);
    const unread = unreadMentioning(child, graph);
    if (unread.length <= HUB_PASSAGES) return unread;

    const [head] = contentStems(parseRelation(graph.fact(clue.fact).relation).head);
    const couldMatter = ({ span: { text } }: Sentence) =>
      names.some((name) => name !== child.name && hasPhrase(text, name)) ||
      head === undefined ||
      contentStems(text).includes(head);
    return unreadMentioning(child, graph, couldMatter);
  });
}

function unreadMentioning(entity: Entity, graph: ContextGraph, keep = (_: Sentence) => true): Passage[] {
  const sentences = graph.corpus
    .sentencesWith(entity.name)
    .filter(({ passage }) => !graph.readPassages.has(passage));
  return unique(sentences.filter(keep).map(({ passage }) => passage));
}
