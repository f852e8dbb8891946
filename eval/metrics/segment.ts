/** One prediction and the texts that it is compared with, of which there is at least one. */
export interface Segment {
  prediction: string;
  references: string[];
}
