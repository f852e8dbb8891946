import { truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { encode } from "iconv-lite";
import { describe, expect, it } from "vitest";
import { Corpus } from "../../src/documents/corpus.js";
import { loadDocuments } from "../../src/documents/load.js";
import { documentFromText, readDocument } from "../../src/documents/read-file.js";
import { splitSentences } from "../../src/documents/sentences.js";
import { fileWith, folderWith } from "../support/files.js";

const corpusOf = (text, format = "markdown") => new Corpus([documentFromText("doc", text, format)]);
const sentencesOf = (text, format) => corpusOf(text, format).sentences.map(({ span }) => span.text);

describe("sentences", () => {
  it.each([
    [["Dr. Ann Roe met Mr. Pell at St. Ives.", "They wed."]],
    [["J. R. R. Tolkien served in World War I.", "He taught at Oxford."]],
    [["She joined Acme Inc. in 1990.", "The U.S. Navy hired her."]],
    [["It cost $3.50, i.e. very little.", "“Is that all?” she asked.", "It was!"]],
    [["Panic! at the Disco formed in 2004.", "It split in 2023."]],
    [["The server keeps a journal.", "etcd replays it on start."]],
    [["東京は首都です。", "大阪は都市です。"]],
  ])("splits %j", (sentences) => {
    const text = sentences.join(" ");
    expect(splitSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual(sentences);
  });

  it("are exact slices of the text, in order, whatever the file holds", () => {
    const pieces = fc.constantFrom(
      "Ann met Bo",
      ". ",
      "? ",
      "\n",
      "\n\n",
      "\r\n",
      "# ",
      "- ",
      "**",
      "`",
      "<b>",
      "|",
      " ",
      "😀",
      "İ",
      "e\u0301",
    );
    fc.assert(
      fc.property(
        fc.array(pieces, { maxLength: 60 }),
        fc.constantFrom("text", "markdown"),
        (parts, format) => {
          const corpus = corpusOf(`It all began here.\n\n${parts.join("")}`, format);
          let end = 0;
          for (const { span } of corpus.sentences) {
            expect(corpus.documents[0].text.slice(span.start, span.end)).toBe(span.text);
            expect(span.start).toBeGreaterThanOrEqual(end);
            end = span.end;
          }
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("Markdown", () => {
  it("keeps the prose and drops the markup", () => {
    const text = `---
title: "Tides"
---
The **moon**{: data-type="term"} pulls the [sea](http://example.org) &amp; the <em>land</em>[^1]
twice a day ([\\[link\\]](#figure)). ![A chart of tides.](chart.png)

\`\`\`js
const code = "This is not a fact.";
\`\`\`

<!-- A comment is not prose. -->
<script>Nor is this script.</script>

[^1]: A footnote cites a book.`;
    expect(documentFromText("doc", text, "markdown").text).toBe(
      "Tides\n\nThe moon pulls the sea & the land twice a day.",
    );
  });

  it("reads no exercises, references or questions", () => {
    const text = `# Tides

The moon pulls the sea. Why does it do that?

<div data-type="exercise" markdown="1">
The sun is made of cheese.
</div>

## Review Questions

### Part one

The sea is dry.

## References

Roe, A. The tides of Kent. London.

## Spring tides

The sun adds its pull.`;
    expect(sentencesOf(text)).toEqual(["The moon pulls the sea.", "The sun adds its pull."]);
    expect(corpusOf(text).passages[1].headings.map(({ text }) => text)).toEqual(["Tides", "Spring tides"]);
  });

  it("makes a sentence of each table row", () => {
    expect(sentencesOf("| Film | Director | Year |\n|-|-|-|\n| Glass Harvest | Nora Quill | 1994 |")).toEqual(
      ["Glass Harvest: Director is Nora Quill; Year is 1994."],
    );
  });

  it("cuts a long paragraph into passages, not in front of a pronoun", () => {
    const sentences = Array.from({ length: 10 }, (_, index) =>
      index === 5 ? "It sank at once." : `Ship ${index} left port.`,
    );
    expect(corpusOf(sentences.join(" ")).passages.map((passage) => passage.sentences.length)).toEqual([6, 4]);
  });
});

describe("files", () => {
  const clean =
    "The Café\n\nZoë Roe opened the café — “a folly” — in\u00201921. It cost £40 and closed within the year.\n";
  const expected = clean.trim();

  it.each([
    ["a byte-order mark", `\ufeff${clean}`],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["UTF-16", encode(clean, "utf16")],
    ["Windows-1252", encode(clean, "windows-1252")],
    ["decomposed accents", clean.normalize("NFD")],
    ["hard-wrapped lines", clean.replace(" in 1921. ", " in\n1921.\n")],
    ["non-breaking spaces", clean.replace("in 1921", "in\u00a01921")],
  ])("reads a file with %s as the clean one", async (_, content) => {
    const document = await readDocument(fileWith("My Notes.TXT", content));
    expect(document.text).toBe(expected);
    expect(document.blocks.map(({ headingLevel }) => headingLevel)).toEqual([0, undefined]);
  });

  it("reads a lone accent far into a long file", async () => {
    const { text } = await readDocument(
      fileWith("long.txt", `${"The tide came in.\n\n".repeat(30_000)}Zoë left.`),
    );
    expect(text.slice(-9)).toBe("Zoë left.");
  });

  it.each([
    ["empty.txt", "", /has no text/],
    ["blank.md", " \n\n", /has no text/],
    ["photo.txt", Buffer.from("89504e470d0a1a0a0000000d4948445200000001", "hex"), /not text/],
    ["broken.docx", "not a zip", /could not be read/],
    ["sheet.xlsx", "x", /not of a type/],
  ])("refuses %s, and says why", async (name, content, message) => {
    await expect(readDocument(fileWith(name, content))).rejects.toThrow(message);
  });

  it("refuses a file past the size limit", async () => {
    const path = fileWith("huge.txt", "");
    truncateSync(path, 51 * 2 ** 20);
    await expect(readDocument(path)).rejects.toThrow(/over 50 MB/);
  });

  it("goes on past the bad files of a folder, and names them", async () => {
    const folder = folderWith({
      "b/two.md": "Bo met Cy.",
      "a.txt": "Al met Bo.",
      "copy.txt": "Al met Bo.",
      "empty.txt": "",
      "x.png": "",
    });
    const notices = [];
    const documents = await loadDocuments([folder], { onEvent: ({ message }) => notices.push(message) });
    expect(documents.map(({ source }) => source)).toEqual([join(folder, "a.txt"), join(folder, "b/two.md")]);
    expect(notices.join("\n")).toMatch(/x\.png[\s\S]*copy\.txt repeats[\s\S]*empty\.txt has no text/);
  });
});
