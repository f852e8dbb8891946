// Every query that hopsmith runs, in the Cypher that Neo4j and Ladybug share.
//
// Nodes belong to a $workspace, so nothing else in a database is read or changed. Relationships also carry
// the $run that last read their passage: a database keeps the facts of earlier runs for browsing, but a run
// samples only from what it has read itself, and so gives the same chains whatever came before.
//
// Ladybug plans `MATCH (a), (b)` after UNWIND badly, and has answered correlated subqueries and nested CASEs
// wrongly. Hence the WITH between matches, and grouping in place of EXISTS.

const entity = (variable: string, id?: string) =>
  `(${variable}:HopsmithEntity {workspace: $workspace${id ? `, id: ${id}` : ""}})`;

const fact = (variable: string) => `[${variable}:FACT {run: $run}]`;

/** A fact's property as seen from one of its two ends. */
const from = (end: string, factVariable: string, property: "Key" | "Describable" | "Listed") =>
  `CASE WHEN ${factVariable}.subject = ${end}.id THEN ${factVariable}.subject${property} ELSE ${factVariable}.object${property} END`;

// Writing

export const READ_EDITION = `MATCH (w:HopsmithWorkspace {id: $workspace}) RETURN w.edition AS edition`;

export const WRITE_EDITION = `MERGE (w:HopsmithWorkspace {id: $workspace}) SET w.edition = $edition`;

export const CLEAR = ["HopsmithQuestion", "HopsmithSentence", "HopsmithEntity"].map(
  (label) => `
    MATCH (node:${label} {workspace: $workspace})
    WITH node LIMIT 5000
    DETACH DELETE node
    RETURN count(*) AS deleted`,
);

export const WRITE_ENTITIES = `
  UNWIND $rows AS row
  MERGE ${entity("e", "row.id")}
  SET e.name = row.name, e.kind = row.kind, e.hideable = row.hideable, e.draw = row.draw`;

export const WRITE_SENTENCES = `
  UNWIND $rows AS row
  MERGE (s:HopsmithSentence {workspace: $workspace, id: row.id})
  SET s.text = row.text, s.source = row.source`;

export const WRITE_FACTS = `
  UNWIND $rows AS row
  MATCH ${entity("subject", "row.subject")}
  WITH subject, row
  MATCH ${entity("object", "row.object")}
  MERGE (subject)-[f:FACT {id: row.id}]->(object)
  SET f.run = $run, f.relation = row.relation, f.qualifier = row.qualifier, f.distrust = row.distrust,
      f.sentence = row.sentence, f.source = row.source, f.subject = row.subject,
      f.subjectKey = row.subjectKey, f.subjectDescribable = row.subjectDescribable, f.subjectListed = row.subjectListed,
      f.objectKey = row.objectKey, f.objectDescribable = row.objectDescribable, f.objectListed = row.objectListed`;

export const WRITE_MENTIONS = `
  UNWIND $rows AS row
  MATCH ${entity("e", "row.entity")}
  WITH e, row
  MATCH (s:HopsmithSentence {workspace: $workspace, id: row.sentence})
  MERGE (e)-[m:MENTIONED_IN]->(s)
  SET m.run = $run`;

export const WRITE_QUESTION = `
  MATCH ${entity("answer", "$answerId")}
  MERGE (q:HopsmithQuestion {workspace: $workspace, id: $id})
  SET q.name = $question, q.answer = answer.name, q.hops = $hops, q.facts = $facts
  MERGE (q)-[:ANSWER]->(answer)
  WITH q
  UNWIND $steps AS step
  MATCH ${entity("child", "step.child")}
  MERGE (q)-[s:STEP {number: step.number}]->(child)
  SET s.type = step.type, s.question = step.question`;

// Sampling

/** Every entity that some clue describes, shuffled by the seed. Squaring keeps two seeds' orders unrelated. */
export const ANSWERS = `
  MATCH ${entity("answer")}-${fact("f")}-(:HopsmithEntity)
  WHERE ${from("answer", "f", "Describable")}
  WITH DISTINCT answer.id AS id, (answer.draw + $seed) % 2147483647 AS x
  RETURN id, x * x % 2147483647 * 48271 % 2147483647 AS place
  ORDER BY place, id`;

/** Sorts after every fact's id. */
export const NO_FACT = "~";

/**
 * The clues that describe each of $parents, with everything that each clue fits however it is worded.
 * `facts` has, for each of `fits`, the first fact that may describe it, or NO_FACT. A clue that fits one thing is left out
 * if a sentence lists that thing among others, for then it fits more than the graph shows.
 * Facts are grouped once for each child, so a hub costs time in proportion to its facts, not to their pairs.
 */
export const CLUES = `
  UNWIND $parents AS parentId
  MATCH ${entity("parent", "parentId")}-${fact("f")}-(child:HopsmithEntity)
  WHERE ${from("parent", "f", "Describable")}
  WITH DISTINCT child
  MATCH (child)-${fact("f")}-(fit:HopsmithEntity)
  WITH child.id AS childId, child.hideable AS hideable, fit.id AS fitId, ${from("fit", "f", "Key")} AS key,
       f.id AS factId, ${from("fit", "f", "Describable")} AS describable, ${from("fit", "f", "Listed")} AS listed
  WITH childId, hideable, key, fitId,
       min(CASE WHEN describable THEN factId ELSE '${NO_FACT}' END) AS fact, max(CASE WHEN listed THEN 1 ELSE 0 END) AS isListed
  WITH childId, hideable, key, collect(fitId) AS fits, collect(fact) AS facts, max(isListed) AS anyListed
  WHERE size(fits) <= $mostFits AND (size(fits) >= $leastListedFits OR anyListed = 0)
  RETURN childId AS child, hideable, key, fits, facts`;

/**
 * For each of $entities, the entities that share a sentence with it, itself included. Since a fact's
 * arguments share its sentence, keeping such pairs out of a chain rules out at once a shorter route,
 * two facts from one sentence and a repeated entity.
 */
export const LINKED = `
  UNWIND $entities AS id
  MATCH ${entity("e", "id")}-[:MENTIONED_IN {run: $run}]->(s:HopsmithSentence)
  WITH e, s
  MATCH (s)<-[:MENTIONED_IN {run: $run}]-(other:HopsmithEntity)
  WITH e.id AS entity, other.id AS other
  RETURN entity, collect(DISTINCT other) AS linked`;

/** The keys of clues that describe two different things by two different children: where a rival can exist. */
export const CONTESTED_KEYS = `
  MATCH ${entity("parent")}-${fact("f")}-(child:HopsmithEntity)
  WHERE ${from("parent", "f", "Describable")}
  WITH ${from("parent", "f", "Key")} AS key, count(DISTINCT parent.id) AS parents, count(DISTINCT child.id) AS children
  WHERE parents > 1 AND children > 1
  RETURN key`;

/**
 * Finds a few other answers that the question would have if one hidden entity could be anything.
 * It walks from that entity's place up to the answer, through entities other than its $own, by clues with the keys $key0, $key1, ...
 * Where `hasSecondClue`, the entity reached must also fit the intersection's other clue.
 * Only a walk of one level says where it began: carrying that further would multiply the rows round a hub.
 */
export function rivalAnswer(levels: { hasSecondClue: boolean }[]): string {
  const kept = levels.length === 1 ? "below, " : "";
  const walk = levels.map(({ hasSecondClue }, level) => {
    const [below, here] = [level === 0 ? entity("below") : `(e${level - 1})`, `e${level}`];
    const second = `
      MATCH (${here})-${fact("second")}-(child:HopsmithEntity)
      WHERE child.id = $secondChild${level} AND ${from(here, "second", "Key")} = $secondKey${level}
      WITH DISTINCT ${kept}${here}`;
    return `
      MATCH ${below}-${fact("f")}-(${here}:HopsmithEntity)
      WHERE ${from(here, "f", "Key")} = $key${level} AND ${from(here, "f", "Describable")} AND NOT ${here}.id IN $own
      WITH DISTINCT ${kept}${here}${hasSecondClue ? second : ""}`;
  });
  return `${walk.join("")}
      RETURN e${levels.length - 1}.id AS answer, ${kept ? "below.id" : "''"} AS hidden ORDER BY answer, hidden LIMIT 4`;
}
