import { describe, expect, it } from "vitest";
import { asidesIn } from "../../src/graph/asides.js";
import { canDescribe } from "../../src/graph/clues.js";
import { kindOf } from "../../src/graph/entity-kinds.js";
import { meaningOf } from "../../src/graph/relations.js";
import { graphOf } from "../support/graph-of.js";

const subjects = (...texts) => graphOf(...texts).facts.map((fact) => fact.subject.entity);

describe("entities", () => {
  it("merge a surname, an office and another file's mention into one person", () => {
    const [first, ...others] = subjects(
      "Tony Scott directed Top Gun. {Tony Scott | directed | Top Gun}\n\nScott lived in Malibu. {Scott | lived in | Malibu}",
      "Dr. Tony Scott won a prize. {Dr. Tony Scott | won | prize}",
    );
    expect(others).toEqual([first, first]);
    expect(first).toMatchObject({ name: "Tony Scott", aliases: expect.arrayContaining(["Scott"]) });
  });

  it("merge an abbreviation with its long form, and a plural with its singular", () => {
    const [long, short, plural, singular] = subjects(
      "The Harbour Works Board (HWB) owns Gannet Rock. {Harbour Works Board | owns | Gannet Rock} The HWB met in Carrow. {HWB | met in | Carrow} " +
        "Ribosomes make proteins. {Ribosomes | make | proteins} A ribosome has two subunits. {ribosome | has | two subunits}",
    );
    expect(short).toBe(long);
    expect(singular).toBe(plural);
  });

  it('merge "the Bureau" into the only bureau named so far', () => {
    const text = "The Oravian Space Bureau hired Jo Pell. {Oravian Space Bureau | hired | Jo Pell}";
    const later = "The Bureau built Tern. {Bureau | built | Tern}";
    const [full, short] = subjects(`${text} ${later}`);
    expect(short).toBe(full);
    expect(subjects(`${text} He left the Weather Bureau. ${later}`)[1].id).not.toBe(full.id);
  });

  it("keep a capital that stands in mid-sentence", () => {
    const { facts } = graphOf(
      "Tides stars Park Ji-min. {Park Ji-min | stars in | Tides} The Massachusetts lawyer Jo Pell left. {Massachusetts | had | Jo Pell}",
    );
    expect(facts.map(({ subject }) => subject.entity)).toMatchObject([
      { name: "Park Ji-min", kind: "name" },
      { name: "Massachusetts", kind: "name" },
    ]);
  });

  it("merge a firm's short name into its full one", () => {
    const [full, short] = subjects(
      "Foxglove Records signed Ann Roe. {Foxglove Records | signed | Ann Roe} Foxglove was sold to Acme. {Foxglove | was sold to | Acme}",
    );
    expect(short).toBe(full);
  });

  it.each([
    [
      "a town and a firm named after it",
      "Ferrow Records signed Ann Roe in Ferrow. {Ferrow Records | signed | Ann Roe} Ferrow has a port. {Ferrow | has | port}",
    ],
    [
      "a surname that two people share",
      "Tony Scott met Ann Roe. {Tony Scott | met | Ann Roe} Ridley Scott came too.\n\nScott won an Oscar. {Scott | won | Oscar}",
    ],
    [
      "a town and a person",
      "Ann Ferrow wrote Tides. {Ann Ferrow | wrote | Tides} The fair in Ferrow sells wool. {Ferrow | sells | wool}",
    ],
    [
      "a place and a longer one",
      "New York has a port. {New York | has | port} York has a minster. {York | has | minster}",
    ],
    [
      "“another”",
      "John Reed wrote Tides. {John Reed | wrote | Tides} Another John Reed founded Acme. {John Reed | founded | Acme}",
    ],
    [
      "two birth years",
      "John Reed (1887–1920) wrote Tides. {John Reed | wrote | Tides}",
      "John Reed (born 4 May 1950) founded Acme. {John Reed | founded | Acme}",
    ],
    ["two languages", "C++ has templates. {C++ | has | templates} C# has generics. {C# | has | generics}"],
  ])("stay apart for %s", (_, ...texts) => {
    const [first, second] = subjects(...texts);
    expect(second.id).not.toBe(first.id);
  });

  it("follow each namesake by birth year across files, and are never named in a question", () => {
    const { facts } = graphOf(
      "John Reed (1887–1920) wrote Tides. {John Reed | wrote | Tides}",
      "John Reed (born 1950) founded Acme. {John Reed | founded | Acme}",
      "John Reed was born in 1887. He lived in Carrow. {John Reed | lived in | Carrow}",
    );
    expect(facts[2].subject.entity).toBe(facts[0].subject.entity);
    expect([canDescribe(facts[0], "subject"), canDescribe(facts[0], "object")]).toEqual([true, false]);
  });

  it.each([
    ["name", "Top Gun", "Girl with a Quince", "Apollo 13", "Three Mile Island", "DNA"],
    ["date", "1871", "4 May 1950", "late 1840s", "nineteenth century"],
    ["quantity", "63 kilometres", "about 1.4 million invoices", "£60,000"],
    ["term", "double helix", "textile mills"],
    ["phrase", "radical changes in American life"],
    ["vague", "people", "many factories", "his workshop", "new ideas"],
  ])("of the kind %s are recognised", (kind, ...texts) => {
    expect(texts.map((text) => kindOf(text, () => false))).toEqual(texts.map(() => kind));
  });
});

describe("relations", () => {
  it.each([
    ["directed", "is the director of", "same"],
    ["directed", "was directed by", "opposite"],
    ["wrote", "is a novel by", "opposite"],
    ["co-founded", "established", "same"],
    ["stars", "appeared in", "opposite"],
    ["is the father of", "is the daughter of", "opposite"],
    ["is in", "is located in", "same"],
    ["financed", "was financed by", "opposite"],
    ["is the wife of", "married", "same"],
  ])("%s and %s have one sense, with the %s roles", (a, b, roles) => {
    expect(meaningOf(b).sense).toBe(meaningOf(a).sense);
    expect(meaningOf(b).lead === meaningOf(a).lead).toBe(roles === "same");
  });

  it("tell apart who founded a thing and where", () => {
    expect(meaningOf("was founded by").sense).not.toBe(meaningOf("was founded in").sense);
  });

  it.each([
    ["His daughter Clara Voss met his sons Al and Bo.", "Clara Voss | is the daughter of | "],
    ["They met Jo Pell's former partner, Ann Roe.", "Ann Roe | is the former partner of | Jo Pell"],
    ["It went to Acme Mills, whose owner, Jo Pell, paid.", "Jo Pell | is the owner of | Acme Mills"],
    [
      "It was made by Ann Roe, a chemist at the University of Kent.",
      "Ann Roe | is a chemist at | University of Kent",
    ],
    ["Ann Roe was born in Ferrow, the daughter of Jo Pell."],
    ["She read his opera The Miller's Oath."],
  ])("are found in the asides of “%s”", (sentence, ...expected) => {
    expect(
      asidesIn(sentence).map(({ subject, relation, object }) => [subject, relation, object].join(" | ")),
    ).toEqual(expected);
  });
});
