import { appendTo, unique } from "../collections.js";
import { fold } from "../documents/phrases.js";
import type { SourceDocument } from "../documents/types.js";
import { isDictionaryWord, isFunctionWord, wordSet, wordsOf } from "../documents/words.js";

/** Offices and honorifics. "Mr" and "Mrs" are not among them, since they tell a couple apart. */
const OFFICES = wordSet(`
  dr doctor prof professor president prime minister governor lieutenant senator general colonel captain admiral
  major sergeant judge justice secretary chancellor mayor reverend bishop sir dame king queen emperor empress pope
`);

/** A run of capitalised words with one of these is a place, a body or a thing, so its last word is no surname. */
const NOT_IN_A_PERSONS_NAME = wordSet(`
  new old north south east west northern southern eastern western upper lower great little united national
  royal saint st san santa los las fort port lake mount cape river valley island islands bay sea ocean gulf falls
  city town county state states province republic kingdom empire street road avenue square park bridge tower
  hall house castle palace church cathedral abbey station airport harbour harbor dam canal mill works farm
  university college school academy institute museum library hospital observatory laboratory foundation society
  company corporation group inc ltd bank press studios records pictures airlines railway line club team party
  council congress assembly parliament court army navy act treaty war revolution prize award medal cup league
  festival theatre theater orchestra times journal project program programme system server sound point creek
`);

/** After its first mention, a firm is called by its name without these. */
const FIRM_ENDINGS = wordSet(`
  inc ltd corporation company group holdings industries systems technologies labs software data
  records pictures studios films broadcasting media press airlines airways motors logistics ventures
`);

export const CAPITALISED_RUN =
  /(?:(?:Mrs?|Ms|Dr|Prof|\p{Lu})\. ?)*\p{Lu}[\p{L}\d-]*(?:['’]\p{Lu}\p{L}+)?(?: (?:(?:de|del|da|di|van|von|der|al|bin|la) )*(?:\p{Lu}\. ?)*\p{Lu}[\p{L}\d-]*(?:['’]\p{Lu}\p{L}+)?)*/gu;

export interface FullName {
  name: string;
  /** Where it is written. */
  start: number;
}

const namesByDocument = new WeakMap<SourceDocument, DocumentNames>();

export function namesIn(document: SourceDocument): DocumentNames {
  const names = namesByDocument.get(document) ?? new DocumentNames(document);
  namesByDocument.set(document, names);
  return names;
}

/** The ways in which one document shortens its names, found from the text alone. */
export class DocumentNames {
  readonly #lowerCaseWords: ReadonlySet<string>;
  readonly #capitalisedMidSentence: ReadonlySet<string>;
  /** By their first word: "Foxglove" for Foxglove Records. */
  readonly #firms = new Map<string, FullName[]>();
  /** By first name and by surname. */
  readonly #people = new Map<string, FullName[]>();
  /** By their last word: "the Bureau" for the Oravian Space Bureau. */
  readonly #bodies = new Map<string, FullName[]>();
  /** Whole runs of capitalised words. */
  readonly #runs = new Set<string>();
  readonly #longForms = new Map<string, string>();
  readonly #abbreviations = new Map<string, string>();

  constructor({ text }: SourceDocument) {
    this.#lowerCaseWords = new Set(wordsOf(text).filter((word) => /^\p{Ll}/u.test(word)));
    this.#capitalisedMidSentence = new Set(
      text.match(/(?<=(?:^|\s)[\p{Ll}\d][\p{L}\d]*[,:]? ["“]?|\p{L}, )\p{Lu}\p{L}+(?!\p{L}| \p{Lu})/gu),
    );
    const places = new Set(text.match(/(?<=\b(?:[Ii]n|near|of|the) )\p{Lu}\p{L}+(?!\p{L}| \p{Lu})/gu));
    const standsForItself = (word: string) =>
      places.has(word) || this.#isWrittenInLowerCase(word) || isFunctionWord(word);
    for (const { 0: run, index } of text.matchAll(CAPITALISED_RUN)) {
      const words = withoutOffices(
        run.replace(/^\S+ /, (word) => (this.#opensSentence(word, text, index) ? "" : word)),
      );
      this.#runs.add(words.join(" "));
      if (words.length === 2 && FIRM_ENDINGS.has(bare(words[1] ?? "")) && !standsForItself(words[0] ?? "")) {
        appendTo(this.#firms, words[0] ?? "", { name: words.join(" "), start: index });
      }
      const takesArticle =
        /\b(?:the|a|an) $/i.test(text.slice(Math.max(0, index - 5), index)) || run.startsWith("The ");
      if (takesArticle && words.length > 1)
        appendTo(this.#bodies, words.at(-1) ?? "", { name: words.join(" "), start: index });
      if (takesArticle || !this.#looksLikePerson(words)) continue;
      for (const part of [words[0], words.at(-1)]) {
        appendTo(this.#people, part ?? "", { name: words.join(" "), start: index });
      }
    }
    for (const { 1: abbreviation = "", index } of text.matchAll(/ \((\p{Ll}?\p{Lu}{2}[\p{L}\d]{0,6})\)/gu)) {
      const longForm = spelledOut(abbreviation, text.slice(Math.max(0, index - 100), index));
      if (!longForm) continue;
      this.#longForms.set(abbreviation, longForm);
      this.#abbreviations.set(fold(longForm), abbreviation);
    }
  }

  #isWrittenInLowerCase(word: string): boolean {
    return this.#lowerCaseWords.has(word.toLowerCase());
  }

  /** True of an ordinary word that has a capital only because it opens a sentence. */
  isCommonWord = (word: string): boolean =>
    !this.#capitalisedMidSentence.has(word) && (this.#isWrittenInLowerCase(word) || isDictionaryWord(word));

  longForm(abbreviation: string): string | undefined {
    return this.#longForms.get(abbreviation);
  }

  abbreviation(longForm: string): string | undefined {
    return this.#abbreviations.get(fold(longForm));
  }

  /** Every mention of a person whose first name or surname this is, or of a firm that goes by it. */
  bearersOf(word: string): FullName[] {
    const people = (this.#people.get(word) ?? []).map(({ name, start }) => ({
      name: this.usualName(name),
      start,
    }));
    return [...people, ...(this.#firms.get(word) ?? [])];
  }

  /** The one name before `offset` that ends in this ordinary word. */
  bodyCalled(word: string, offset: number): string | undefined {
    const earlier = (this.#bodies.get(word) ?? []).filter(({ start }) => start < offset);
    const [only, another] = unique(earlier.map(({ name }) => name));
    return another || !isDictionaryWord(word) ? undefined : only;
  }

  /** Whether a run of capitalised words ends in the name of someone whom the document names in full. */
  isPerson(run: string): boolean {
    return this.#people.has(run.split(" ").at(-1) ?? "");
  }

  /** A single word, or a common noun such as "miller", may always be one. */
  couldBePerson(name: string): boolean {
    const words = withoutOffices(name.replace(/ (?:[IVX]+|of .*|the .*)$/, ""));
    return (
      words.length === 1 || !/^\p{Lu}/u.test(name) || (words[0] !== "The" && this.#looksLikePerson(words))
    );
  }

  /** Without offices, and without middle names if the document also leaves them out. */
  usualName(name: string): string {
    const words = withoutOffices(name);
    const short = `${words[0]} ${words.at(-1)}`;
    const dropsMiddle = words.length > 2 && this.#looksLikePerson(words) && this.#runs.has(short);
    return dropsMiddle ? short : words.join(" ");
  }

  /** The surname, if this is a person whom the document also calls by it. */
  surname(name: string): string | undefined {
    const words = name.split(" ");
    return this.#looksLikePerson(words) && this.#runs.has(words.at(-1) ?? "") ? words.at(-1) : undefined;
  }

  #opensSentence(word: string, text: string, at: number): boolean {
    const isFirst = at === 0 || /(?:\n|[.!?:"“] ?)$/.test(text.slice(Math.max(0, at - 2), at));
    return isFirst && (isFunctionWord(word.trim()) || this.#isWrittenInLowerCase(word.trim()));
  }

  #looksLikePerson(words: string[]): boolean {
    const couldBeName = (word: string) =>
      !NOT_IN_A_PERSONS_NAME.has(bare(word)) && !/\d|^\p{Lu}{2,}$/u.test(word);
    const surname = words.at(-1) ?? "";
    return (
      words.length >= 2 &&
      words.length <= 4 &&
      words.every(couldBeName) &&
      !this.#isWrittenInLowerCase(surname)
    );
  }
}

const bare = (word: string) => word.toLowerCase().replace(/\.$/, "");

function withoutOffices(name: string): string[] {
  const words = name.split(" ");
  const first = words.findIndex((word) => !OFFICES.has(bare(word)));
  const rest = words.slice(Math.max(first, 0));
  // In "Queen Street" or "General Motors" the office is part of the name.
  const isThing = rest.some((word) => NOT_IN_A_PERSONS_NAME.has(bare(word)) || !/^\p{Lu}/u.test(word));
  return isThing || (rest.length === 1 && /s$/.test(name)) ? words : rest;
}

/** The shortest ending of `before` that starts with the abbreviation's first letter and has the rest in order. */
function spelledOut(abbreviation: string, before: string): string | undefined {
  const letters = [...abbreviation.replace(/s$/, "").toLowerCase()];
  const spelling = new RegExp(`^${letters.join("[^.,;()]*?")}[^.,;()]*$`);
  const words = before.split(/\s/);
  for (let count = 1; count <= letters.length + 2; count++) {
    const ending = words.slice(-count).join(" ");
    if (spelling.test(ending.toLowerCase()) && !isFunctionWord(words.at(-count) ?? "")) return ending;
  }
  return undefined;
}
