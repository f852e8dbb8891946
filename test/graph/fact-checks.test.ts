import { describe, expect, it } from "vitest";
import { isProvisional, mayBeUsed } from "../../src/graph/fact-checks.js";
import { graphOf } from "../support/graph-of.js";

describe("a fact is trusted", () => {
  it.each([
    "Nora Quill directed Glass Harvest. {Glass Harvest | was directed by | Nora Quill}",
    "Glass Harvest is a 1994 film directed by Nora Quill. {Nora Quill | directed | Glass Harvest}",
    "Glass Harvest is a film. It stars Ben Tolland. {Glass Harvest | stars | Ben Tolland}",
    "Acme Mills makes paper. The company was founded in 1838 by Jo Pell. {Acme Mills | was founded by | Jo Pell}",
    "The line was built by Jo Pell, a quarry owner born in Dunmoor. {Jo Pell | was born in | Dunmoor}",
    "Ann Roe left in 1998 to set up Acme Mills. {Ann Roe | set up | Acme Mills}",
    "In 1866 Ann Roe married the painter Jo Pell. {Ann Roe | married | Jo Pell | in 1866}",
    "Jo Pell was a glazier. His daughter Clara Voss wrote Tides. {Clara Voss | is the daughter of | Jo Pell}",
    "Ferrow is a village in Kent. {Ferrow | is in | Kent}",
    "Jo Pell (1801–1870) was a glazier. {Jo Pell | was born in | 1801}",
    "Ann Roe never sailed again, but Jo Pell founded Acme Mills. {Jo Pell | founded | Acme Mills}",
    "Ann Roe left after a dispute and founded Acme Mills. {Ann Roe | founded | Acme Mills}",
    "Acme Mills is a firm. Borel Press bought the firm and closed it. {Borel Press | closed | Acme Mills}",
    "The last king, Jo Pell, was a patron of Ann Roe. {Jo Pell | was a patron of | Ann Roe}",
    "They sang Tides, which their mother, Ann Roe, wrote. {Ann Roe | wrote | Tides}",
    "Ann Roe ran a mill. Her father, Jo Pell, made rope. She studied under Otto Brand. {Ann Roe | studied under | Otto Brand}",
    "Ann Roe was a mechanic. Later Jo Pell taught her. {Jo Pell | taught | Ann Roe}",
  ])("in %s", (text) => {
    expect(graphOf(text).facts.map((fact) => fact.distrust)).toEqual([null]);
  });
});

describe("a fact is distrusted", () => {
  it.each([
    [/denies/, "Nora Quill did not direct Glass Harvest. {Nora Quill | directed | Glass Harvest}"],
    [/doubts/, "It was rumoured that Jo Pell wrote Tides. {Jo Pell | wrote | Tides}"],
    [/doubts/, "One paper falsely said Jo Pell wrote Tides. {Jo Pell | wrote | Tides}"],
    [/tie/, "Acme Mills acquired Borel Press. {Borel Press | acquired | Acme Mills}"],
    [/tie/, "Acme Mills was acquired by Borel Press. {Acme Mills | acquired | Borel Press}"],
    [
      /tie/,
      "Ann Roe grew up in Kent; Jo Pell, who was born in Ferrow, toured. {Ann Roe | was born in | Ferrow}",
    ],
    [/tie/, "Ann Roe joined us from Acme Mills. {Ann Roe | joined | Acme Mills}"],
    [/tie/, "The son of Jo Pell founded Acme Mills. {Jo Pell | founded | Acme Mills}"],
    [/tie/, "The sleeve was painted by Ann Roe's husband. {sleeve | was painted by | Ann Roe}"],
    [
      /tie/,
      "Gannet Light is tall. Its lens was made by Acme Mills. {Gannet Light | was made by | Acme Mills}",
    ],
    [
      /refer/,
      "Watchfire was built by the Reliability team. That team is led by Ann Roe. {Watchfire | is led by | Ann Roe}",
    ],
    [
      /refer/,
      "Ledgerline sends bills. Magpie matches payments. It was written by Jo Pell. {Ledgerline | was written by | Jo Pell}",
    ],
    [/doubts/, "Historians have disputed that Jo Pell wrote Tides. {Jo Pell | wrote | Tides}"],
    [
      /refer/,
      "Ferrow Harbour was built by Jo Pell. He discovered Gannet Rock. {Ferrow Harbour | discovered | Gannet Rock}",
    ],
    [/refer/, "Jo Pell built a mill. Otto Brand bought it. He died in Ferrow. {Jo Pell | died in | Ferrow}"],
    [
      /refer/,
      "Tides is an opera based on the novel Salt Road. Jo Pell read the novel. {Jo Pell | read | Tides}",
    ],
    [/tie/, "Jo Pell persuaded Ann Roe to found Acme Mills. {Jo Pell | founded | Acme Mills}"],
    [
      /refer/,
      "Gannet Zoo has a clinic. Acme Mills gave it. That company was founded by Jo Pell. {Gannet Zoo | was founded by | Jo Pell}",
    ],
    [/refer/, "Gannet Zoo breeds rails. Ann Roe described them. {Ann Roe | described | Gannet Zoo}"],
    [/longer name/, "Ferrow lies in the Republic of Istrane. {Ferrow | lies in | Republic}"],
    [/breaks off/, "Jo Pell led two expeditions to Gannet Rock. {Jo Pell | led | two expeditions to}"],
    [/longer name/, "Ann Roe wrote Steam Against the Grain. {Ann Roe | wrote | Steam Against}"],
  ])("with %s in %s", (reason, text) => {
    expect(graphOf(text).facts.map((fact) => fact.distrust)).toEqual([expect.stringMatching(reason)]);
  });
});

it("keeps a fact, and drops a qualifier that its sentence does not state", () => {
  const { facts } = graphOf("Ann Roe left Acme Mills a year later. {Ann Roe | left | Acme Mills | in 1903}");
  expect(facts).toMatchObject([{ distrust: null, qualifier: null }]);
});

it("lets a question rest on a fact that is only not tied, and never on a denied one", () => {
  const { facts } = graphOf(
    "The Vale Line opened. The chief engineer was Jo Pell. {Jo Pell | was the chief engineer of | Vale Line} Ann Roe never met Jo Pell. {Ann Roe | met | Jo Pell}",
  );
  expect(facts.map((fact) => [isProvisional(fact), mayBeUsed(fact)])).toEqual([
    [true, true],
    [false, false],
  ]);
});

it("does not let a wrong antecedent link two things", () => {
  const { graph } = graphOf(
    "Acme Mills makes paper. Jo Pell built a press. {Acme Mills | was built by | Jo Pell}",
  );
  const linked = graph.takeChange().mentions.filter(({ sentence }) => sentence.span.text.startsWith("Jo"));
  expect(new Set(linked.map(({ entity }) => entity.name))).toEqual(new Set(["Jo Pell"]));
});

it("drops a fact whose argument is not in the text", () => {
  const { facts, dropped } = graphOf(
    "Nora Quill directed Glass Harvest. {Nora Quill | directed | Glass Garden}",
  );
  expect([facts.length, dropped.length]).toEqual([0, 1]);
});

it("knows that a listed argument is one of several, though the model gave only it", () => {
  const { facts } = graphOf(
    "Tides stars Ben Tolland and Ann Roe. {Tides | stars | Ben Tolland} Tides was made by Jo Pell and released in Kent. {Tides | was made by | Jo Pell}",
  );
  expect(facts.map((fact) => fact.object.isListed)).toEqual([true, false]);
});
