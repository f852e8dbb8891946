/** A graph change made straight from rows, with no documents behind it. `extra` names more entities in a sentence. */
export function syntheticGraph(rows, { kinds = {}, extra = [] } = {}) {
  const entities = new Map();
  const sentences = new Map();
  const entity = (id) => {
    if (!entities.has(id))
      entities.set(id, { id, name: id, kind: kinds[id] ?? "name", aliases: [], hasNamesake: false });
    return entities.get(id);
  };
  const sentence = (id) => {
    if (!sentences.has(id))
      sentences.set(id, { id: `s${id}`, span: { source: "synthetic", text: `Sentence ${id}.` } });
    return sentences.get(id);
  };
  const facts = rows.map((row, index) => ({
    id: `f${String(index).padStart(6, "0")}`,
    subject: { entity: entity(row.subject), isListed: row.listed === "subject" },
    relation: row.relation,
    object: { entity: entity(row.object), isListed: row.listed === "object" },
    qualifier: null,
    sentence: sentence(row.sentence ?? `own${index}`),
    doubt: 0,
    distrust: row.distrusted ? "the test says so" : null,
  }));
  const mentions = [
    ...facts.flatMap((fact) =>
      [fact.subject, fact.object].map(({ entity }) => ({ entity, sentence: fact.sentence })),
    ),
    ...extra.map((mention) => ({ entity: entity(mention.entity), sentence: sentence(mention.sentence) })),
  ];
  return { entities: [...entities.values()], facts, mentions };
}
