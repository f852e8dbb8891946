/** Lower case, with each punctuation mark or symbol set apart by spaces: ready for `scoreCorpus`. */
export function tokenizeForMetrics(text: string): string {
  return wordsOf(
    text
      .normalize("NFC")
      .toLowerCase()
      .replace(/[\p{P}\p{S}]/gu, " $& "),
  ).join(" ");
}

export function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** What Python calls `string.punctuation`. The reference scorers leave all other marks in place. */
export function withoutAsciiPunctuation(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "");
}
