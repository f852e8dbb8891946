// A small model's usual mistake is to take real words from a sentence and join the wrong ones. These are the
// ways in which English ties a relation to its arguments, written in the letters of `skeleton`.

const either = (...patterns: string[]) => new RegExp(patterns.join("|"));

/** "the young painter", before a name. */
const LEAD_IN = "[awg]*";
/** L with what may trail it: "L of York", "L and Ann Roe", "L, a painter,". */
const WHOLE_L = `L(?!')w?(?:[pP]${LEAD_IN}N)?(?:[,c]+${LEAD_IN}N)*(?:,[^;]*,)?`;
/** L as a clause's subject, after any opening phrase. */
const SUBJECT_L = `(?:^|;|,c|^[^;]*,|^[pP][aw]*[NR]?)(?:[awgxN']*,?)L(?!')`;

/** Not the "to" of "persuaded N to", after which N is the doer. */
const TO = "(?<!v[aw]*N)t";

/** Whoever does or is V, is L. */
export const LEFT_IS_TIED = either(
  `(?<![pP]a?)${WHOLE_L}(?:x*v[pP])?[xwa]*V`, // L also wrote; L is the head; L served as the head
  `L(?!')w?(?:[,(]r?|r)x*V`, // L, who wrote
  `(?:^|[;,cr])[agwN']*w,L,x+[aw]*V`, // Their abbot, L, was a patron
  `Lw?V[^;v]*P`, // a copy of L printed in
  `L(?!')(?:,|x+)[agwN][^;,]*?(?:(?:,?r|(?<![pP]a?N),?)x*V|VP)`, // L, a painter born; L is a film that stars
  `${SUBJECT_L}[^;]*(?:c(?:[pP]N)?|${TO})x*V`, // L left, and founded; L went on to found
  `${SUBJECT_L}(?:,[^;]*,)?x+[^;r]*(?:,[xa]*|(?<=a[^v]*))V`, // L is a film by N, released
  `L,?r[^;]*(?:c|${TO})x*V`, // L, which was based in N and chaired
  `^[awx]*V[^;]*,${LEAD_IN}L(?!')`, // Built in 1902, L
);

/** "L won the cup, beating R", for a head that ends in -ing. */
export const ALSO_DOING = either(`${SUBJECT_L}[^;r]*[,p]V`);

/** A list's earlier items, or a description that leads up to the name. */
const ITEMS = "(?:[awxN',c]|(?<!,)g|[pP]a?N(?=[,c]))*";
const UP_TO_R = `${ITEMS}(?:,a[^,;]*,c${ITEMS})?R(?!')`;

export const RIGHT_IS_TIED = {
  directly: either(`V(?:cv)?${UP_TO_R}`, `R(?:,a[^,;]*(?=,?r))?,?r?${LEAD_IN}(?:L|,L,)x*V`),
  byPreposition: either(
    `V(?:cx*v)?[^;rvtL]*P${UP_TO_R}`,
    `^P${LEAD_IN}R,?${LEAD_IN}Lx*V`, // In 1866 L married
    `R,?[pP]?r${LEAD_IN}Lx*V`, // R, where L studied
    `\\(V[^;]*?R`, // (born 1950)
  ),
};

/** "R's daughter L", "L, R's daughter" and "R, whose dean, L". */
export const POSSESSIVE = either("(?:R'|R,g)[wx]*V[,x]*[aw]*L(?!')", "L[,x]+a?R'w*V");

/** "Corliss sold L to R" says that L was sold to R. */
export const AS_OBJECT = either(`V${LEAD_IN}LP${LEAD_IN}R(?!')`);

/** For a relation with no word in the sentence: "L, a village near R", "L is a R film", "L (1901–R)". */
export const SIDE_BY_SIDE = either(
  `L(?!')(?:[xaw(,c]|N(?=[w,c]))*(?:[pP](?:[awg]|N,?)*)*R(?!')`,
  "L[Nw,]*\\([^xv]*R",
);
