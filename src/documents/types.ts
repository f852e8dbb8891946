/** Where in its file a text stands, for the formats that can say. */
export interface Place {
  /** Of a PDF, from 1. */
  page?: number;
  /** The id of the user's own chunk. */
  chunk?: string;
}

/** A stretch of a document. `text` is exactly `document.text.slice(start, end)`. */
export interface Span extends Place {
  source: string;
  start: number;
  end: number;
  text: string;
}

export interface Block {
  /** 1 to 6 for a heading, with 0 for the document's title. Prose has none. */
  headingLevel?: number;
  place?: Place;
  start: number;
  end: number;
}

/** A file's text with its prose and headings marked. What lies outside the blocks is never read for facts. */
export interface ParsedText {
  text: string;
  blocks: Block[];
}

export interface SourceDocument extends ParsedText {
  source: string;
  /** SHA-256 of `text`. */
  hash: string;
}

export interface Sentence {
  id: string;
  span: Span;
  /** Shared by the sentences of one paragraph, which may be read as several passages. */
  paragraphId: string;
  passage: Passage;
}

/** The sentences that the model reads in one go, each in the light of those before it. */
export interface Passage {
  document: SourceDocument;
  /** Outermost first. */
  headings: Span[];
  sentences: Sentence[];
}
