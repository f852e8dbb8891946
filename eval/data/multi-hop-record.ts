export interface MultiHopParagraph {
  title: string;
  /** As the file has them: HotpotQA begins most sentences after the first with a space. */
  sentences: string[];
  isSupporting: boolean;
}

export interface MultiHopRecord {
  dataSet: "HotpotQA" | "MuSiQue";
  id: string;
  question: string;
  answer: string;
  answerAliases: string[];
  hops: number;
  /** HotpotQA's "bridge" or "comparison". MuSiQue has none. */
  type: string | undefined;
  paragraphs: MultiHopParagraph[];
  /** "Title: text" for each supporting fact. */
  evidence: string[];
}

export function evidenceFrom(title: string, text: string): string {
  return `${title}: ${text.trim()}`;
}
