/** A walk along some rows of a node. Those passed so far are one side of a split. */
export interface Walk {
  order: Int32Array;
  /** Entry i is for the side that ends with `order[i]`. A 0 becomes its gain, and −∞ stays. */
  gains: Float64Array;
  first: number;
  /** The place at which to stop, which is not taken. */
  end: number;
  /** +1 or −1. */
  step: number;
}

/** What a criterion makes of a node. Its functions hold until it sums up other rows of that node. */
export interface Summary<Value> {
  value: Value;
  isPure: boolean;
  /** The sum of the weights that the criterion was given. */
  weight: number;
  impurity: number;
  /** The impurity and the gains, times this, are in the target's own units. */
  unit: number;
  weightOf(row: number): number;
  /**
   * Scores a walk from running sums while its side weighs at most `mostWeight`, and returns the
   * first place not scored. Gains keep their digits while that side is the lighter one.
   * A side whose weights have all underflowed gains 0.
   */
  score(walk: Walk, mostWeight: number): number;
}

/** The one thing that differs between a regression tree and a classification tree. */
export type Criterion<Value> = (rows: Int32Array, weights: Float64Array) => Summary<Value>;

/** The weight of some of a node's rows. */
export function sideWeight(node: Summary<unknown>, rows: Int32Array): number {
  let weight = 0;
  for (let i = 0; i !== rows.length; i++) weight += node.weightOf(rows[i]);
  return weight;
}
