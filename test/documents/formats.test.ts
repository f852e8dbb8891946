import { buffer } from "node:stream/consumers";
import { Document } from "@langchain/core/documents";
import { zipSync } from "fflate";
import { encode } from "iconv-lite";
import PdfDocument from "pdfkit";
import { describe, expect, it } from "vitest";
import { Corpus } from "../../src/documents/corpus.js";
import { englishPassages } from "../../src/documents/language.js";
import { documentFromText, readDocument } from "../../src/documents/read-file.js";
import { generate } from "../../src/index.js";
import { start } from "../support/cli.js";
import { collect, fileWith, folderWith } from "../support/files.js";
import { ScriptedModel } from "../support/scripted-model.js";

const spansOf = async (name, content) =>
  new Corpus([await readDocument(fileWith(name, content))]).sentences.map(({ span }) => span);

/** Each page is a list of [text, x, y, size]. */
function pdfOf(pages, options = {}) {
  const pdf = new PdfDocument({ autoFirstPage: false, ...options });
  for (const lines of pages) {
    pdf.addPage({ margin: 0 });
    for (const [text, x, y, size = 10] of lines) pdf.fontSize(size).text(text, x, y, { lineBreak: false });
  }
  pdf.end();
  return buffer(pdf);
}

const column = (x, ...lines) => lines.map((text, index) => [text, x, 100 + 12 * index]);

describe("a PDF", () => {
  it("gives whole sentences with their pages, without running heads or broken words", async () => {
    const margins = (page) => [
      [`The Harbour Review, page ${page}`, 50, 30],
      [String(page), 300, 760],
    ];
    const pages = [
      [
        ["The Saltmere Light", 50, 60, 16],
        ...column(
          50,
          "Edith Marlow designed the light-",
          "house for a deep-sea fleet [3]. Its",
          "lens came from a firm that made deep-",
        ),
        ...margins(1),
      ],
      [],
      [
        ...margins(3),
        ...column(50, "sea lamps in Thornwick. Josiah Pell", "founded that firm in the year 1838."),
      ],
    ];
    expect(await spansOf("paper.PDF", await pdfOf(pages))).toMatchObject([
      { page: 1, text: "Edith Marlow designed the lighthouse for a deep-sea fleet." },
      { page: 1, text: "Its lens came from a firm that made deep-sea lamps in Thornwick." },
      { page: 3, text: "Josiah Pell founded that firm in the year 1838." },
    ]);
  });

  it("is read a column at a time, though it was drawn a row at a time", async () => {
    const left = column(
      50,
      "Edith Marlow was born in the old",
      "town of Ashcombe. She studied",
      "engineering under the well known",
    );
    const right = column(
      320,
      "Henrik Dahl, who designed the new",
      "Kestrel Bridge. That bridge now",
      "carries the road over the Lenn.",
    );
    const spans = await spansOf("two.pdf", await pdfOf([left.flatMap((line, row) => [line, right[row]])]));
    expect(spans.map(({ text }) => text)).toEqual([
      "Edith Marlow was born in the old town of Ashcombe.",
      "She studied engineering under the well known Henrik Dahl, who designed the new Kestrel Bridge.",
      "That bridge now carries the road over the Lenn.",
    ]);
  });

  it.each([
    [/scanned/, () => pdfOf([[]])],
    [/encrypted/, () => pdfOf([column(50, "Ann Roe met Jo Pell.")], { userPassword: "secret" })],
    [/Invalid PDF/, () => "%PDF-1.4 and no more"],
  ])("is refused as %s", async (message, content) => {
    await expect(readDocument(fileWith("bad.pdf", await content()))).rejects.toThrow(message);
  });
});

it("a web page gives its article, and not its menus", async () => {
  const page = `<html><head><title>Tides</title><script>var a = "Not a fact at all."</script></head><body>
    <div class="menu"><a href="/">Home of the whole site</a> <a href="/shop">Buy our fine mugs</a></div>
    <article><h2>Cast <a href="#cast">#</a></h2><p>Tides stars Zo&euml; Roe,<sup>[1]</sup> who was born in Ferrow.</p></article>
    <footer>All rights are reserved here.</footer></body></html>`;
  const { text } = await readDocument(fileWith("page.html", page));
  expect(text).toBe("Tides\n\nCast\n\nTides stars Zoë Roe, who was born in Ferrow.");
});

it("a Word file that unzips past the limit is refused unread", async () => {
  const zip = zipSync({ "word/document.xml": new Uint8Array(101 * 2 ** 20) }, { level: 1 });
  await expect(readDocument(fileWith("bomb.docx", zip))).rejects.toThrow(/unzips to over 100 MB/);
});

describe("a user's own chunks", () => {
  const [first, second] = ["Zoë Roe owns Tides, a café.", "It lies in Ferrow."];
  const csv = `id,text\na7,"${first}"\nb,${second}\n`;

  it.each([
    ["chunks.csv", csv],
    ["excel.csv", encode(`Our chunks;\r\nID;Text\r\na7;${first}\r\n;\r\nb;${second}\r\n`, "windows-1252")],
    ["unicode.tsv", encode(`chunk_id\tcontent\na7\t${first}\nb\t${second}`, "utf16")],
    [
      "chunks.jsonl",
      `\ufeff{"id":"a7","text":"${first}"}\r\n\r\n{"page_content":"${second}","metadata":{"id":"b"}}`,
    ],
  ])("keep their ids from %s, and are read apart", async (name, content) => {
    const { passages } = new Corpus([await readDocument(fileWith(name, content))]);
    expect(passages.map(({ sentences }) => sentences.map(({ span }) => [span.chunk, span.text]))).toEqual([
      [["a7", first]],
      [["b", second]],
    ]);
  });

  it.each([
    ["a.csv", "name,age\nAnn,3", /no column is called text/],
    ["a.csv", "id,text\n1,Ann met Jo, and left.", /line 2/],
    ["a.jsonl", '{"text":"Ann met Jo."}\n{"text":', /line 2 is not valid JSON/],
    ["a.jsonl", '{"question":"Who?"}', /record 1 has no field called text/],
  ])("are refused from %s with the place of the fault", async (name, content, message) => {
    await expect(readDocument(fileWith(name, content))).rejects.toThrow(message);
  });

  it("may be LangChain Documents, whose ids come back in the evidence", async () => {
    const chunks = ["Tides was directed by Nora Quill.", "Nora Quill was born in Ferrow."].map(
      (pageContent, index) => new Document({ pageContent, id: `c${index}`, metadata: { source: "wiki" } }),
    );
    const options = { model: new ScriptedModel(), workspace: folderWith(), hops: 2, answer: "Ferrow" };
    const [{ steps }] = await collect(generate(chunks, options));
    expect(steps.map(({ evidence }) => [evidence.source, evidence.chunk])).toEqual([
      ["wiki", "c1"],
      ["wiki", "c0"],
    ]);
  });
});

it("standard input is read as Markdown", async () => {
  const { child, ended } = start(["text", "-"]);
  child.stdin.end("# Tides\n\nIt stars *Zoë* Roe.");
  expect(await ended).toMatchObject({ code: 0, stdout: "Tides\n\nIt stars Zoë Roe." });
});

describe("the default model's passages", () => {
  const ENGLISH = "José María Ibáñez directed La Casa del Río. Ibáñez studied at Universidad de Sevilla.";
  const FOREIGN = {
    German:
      "Der Leuchtturm wurde von Edith Marlow entworfen. Sie wurde in Ashcombe geboren und war die Tochter eines Fischers.",
    Spanish:
      "El faro fue diseñado por Edith Marlow. Ella nació en Ashcombe y estudió con un ingeniero de la capital.",
    Japanese: "その灯台はエディス・マーロウによって設計された。彼女はアシュコムで生まれた。",
    Chinese: "这座灯塔由马洛设计。她出生在一个小镇。",
  };
  const passagesIn = (text, onEvent) => englishPassages([documentFromText("doc", text, "text")], { onEvent });

  it.each(Object.entries(FOREIGN))("leave out %s, and say so", (language, text) => {
    expect(() => passagesIn(text)).toThrow(new RegExp(`in .*${language}.*--model`));
    const notices = [];
    const kept = passagesIn(`${ENGLISH}\n\n${text}`, ({ message }) => notices.push(message));
    expect(kept.map(({ sentences }) => sentences[0].span.start)).toEqual([0]);
    expect(notices).toEqual([expect.stringContaining("1 of the 2 passages")]);
  });
});
