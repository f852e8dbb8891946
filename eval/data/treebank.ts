// CaRB's sentences and tuples are tokenised as in the Penn Treebank, which no model expects and the scorer does.

export function fromTreebank(sentence: string): string {
  return sentence
    .replace(/`` | ''/g, '"')
    .replace(/ ([,.;:!?%)]|'s?(?= |$)|n't\b)/g, "$1")
    .replace(/([($]) /g, "$1");
}

export function toTreebank(phrase: string): string {
  return phrase
    .replace(/"(?=\w)/g, "`` ")
    .replace(/"/g, " ''")
    .replace(/(?<=\S)([,;:](?= |$)|[%)]|'s\b|(?<=s)'(?= |$)|n't\b)/g, " $1")
    .replace(/([($])(?=\S)/g, "$1 ");
}
