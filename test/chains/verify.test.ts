import { describe, expect, it } from "vitest";
import { SeenQuestions } from "../../src/chains/duplicates.js";
import { slotFor, splice } from "../../src/chains/splice.js";
import { takesNoArticle, tidied } from "../../src/chains/tidy.js";
import { verifyStage } from "../../src/chains/verify.js";
import { Corpus } from "../../src/documents/corpus.js";
import { documentFromText } from "../../src/documents/read-file.js";

const verify = verifyStage({ mostDoubt: { fact: 2, step: 4 } });
const named = (name, aliases = []) => ({ name, kind: "name", aliases });
const [cruise, topGun, tony, ridley] = [
  named("Tom Cruise"),
  named("Top Gun"),
  named("Tony Scott", ["Scott"]),
  named("Ridley Scott"),
];

const bridge = {
  type: "bridge",
  doubt: 0,
  previous: "Who stars in Top Gun?",
  fact: { subject: "Top Gun", relation: "was directed by", object: "Tony Scott", qualifier: null },
  sentence: "Top Gun is a film directed by Tony Scott for the studio Paramount.",
  parent: topGun,
  classNoun: "film",
  child: tony,
  hidden: [cruise, topGun],
  named: [tony],
};

const third = {
  ...bridge,
  previous: "Who stars in the film directed by Tony Scott?",
  fact: { subject: "Tony Scott", relation: "is the son of", object: "Ridley Scott", qualifier: null },
  sentence: "Tony Scott is the son of Ridley Scott.",
  parent: tony,
  child: ridley,
  hidden: [cruise, topGun, tony],
  named: [ridley],
};

const reasonFor = async (candidate) => (await verify.invoke(candidate)).reason;

describe("the checks", () => {
  it.each([
    ["Who stars in the film directed by Tony Scott?", undefined],
    ["Who stars in the film that Tony Scott directed?", undefined],
    ["Here is a question: who stars in the film directed by Tony Scott", "ill-formed"],
    ["Who stars in Top Gun, the film directed by Tony Scott?", "gives-away"],
    ["Who stars in the Cruise film directed by Tony Scott?", "gives-away"],
    ["Who stars in the film directed by a Briton?", "name-missing"],
    ["Who stars in the film directed by Tony Scott, according to the passage?", "not-standalone"],
    ["When stars in the film directed by Tony Scott?", "wrong-question-word"],
    ["Who stars in Tony Scott's film?", "clue-missing"],
    ["Who wrote the film directed by Tony Scott?", "clue-missing"],
    ["Who stars in the film that directed Tony Scott?", "roles-swapped"],
    ["Who stars in the opera directed by Tony Scott?", "unsupported"],
    ["Who stars in the studio directed by Tony Scott?", "unsupported"],
    ["Who stars in the film directed by Tony Scott for Paramount?", "unsupported"],
  ])("judge “%s” as %s", async (question, reason) => {
    expect(await reasonFor({ ...bridge, question })).toBe(reason);
  });

  it.each([
    ["Who stars in the film directed by Ridley Scott's son?", undefined],
    ["Who stars in the film directed by Ridley Scott's son Tony?", "gives-away"],
    ["Who stars in the film directed by the father of Ridley Scott?", "roles-swapped"],
  ])("judge “%s”, where two share a surname, as %s", async (question, reason) => {
    expect(await reasonFor({ ...third, question })).toBe(reason);
  });

  it("refuse a wording that the model doubts", async () => {
    expect(
      await reasonFor({ ...bridge, question: "Who stars in the film directed by Tony Scott?", doubt: 5 }),
    ).toBe("low-confidence");
  });

  it("refuse a repeat or near copy, but not another question with the same answer", () => {
    const seen = new SeenQuestions();
    const questions = [
      "Who directed the film Tides?",
      "By whom was the film Tides directed?",
      "Who wrote the film Tides?",
    ];
    expect(questions.map((question) => seen.addIfNew(question, "Quill"))).toEqual([true, false, true]);
  });
});

describe("splicing", () => {
  const spliced = (question) => {
    const slot = slotFor(question, named("Tomas Reyne", ["Reyne"]), [
      "Ann married the painter Tomas Reyne in 1866.",
    ]);
    return slot && splice(question, slot, "The man born in Kent");
  };

  it.each([
    ["What did Tomas Reyne paint?", "What did the man born in Kent paint?"],
    ["Reyne painted what?", "The man born in Kent painted what?"],
    ["Who married the painter Tomas Reyne in 1866?", "Who married the man born in Kent?"],
    ["Who made the portrait showing Tomas Reyne?", "Who made the portrait showing the man born in Kent?"],
    ["Who is Tomas Reyne's wife?", undefined],
    ["Which Tomas Reyne painting hangs in Carrow?", undefined],
  ])("turns “%s” into “%s”", (question, expected) => {
    expect(spliced(question)).toBe(expected);
  });
});

it.each([
  ["Which song is the first song of Ann Roe?", undefined, "What is the first song of Ann Roe?"],
  ["Which song is the work of Ann Roe?", undefined, "Which song is the work of Ann Roe?"],
  ["Which paper occupied the Oakum Street?", "Oakum Street", "Which paper occupied Oakum Street?"],
])("%s is tidied", (question, bareName, expected) => {
  expect(tidied(question, bareName)).toBe(expected);
});

it("refuses a long relation whose two sides have changed places", async () => {
  const fact = {
    subject: "Tony Scott",
    relation: "wrote the theme song for",
    object: "Top Gun",
    qualifier: null,
  };
  const reasonOf = (question) => reasonFor({ ...bridge, fact, question });
  expect(await reasonOf("Who stars in the film that wrote the theme song for Tony Scott?")).toBe(
    "roles-swapped",
  );
  expect(await reasonOf("Who stars in the film that Tony Scott wrote the theme song for?")).toBeUndefined();
});

it("knows from the text which names take no article", () => {
  const text = "The mill in Oakum Street faces the old Kestrel Bridge.";
  const corpus = new Corpus([documentFromText("doc", text, "text")]);
  expect(["Oakum Street", "Kestrel Bridge"].map((name) => takesNoArticle(named(name), corpus))).toEqual([
    true,
    false,
  ]);
});
