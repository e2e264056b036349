// The sums over a set of rows lie side by side in a list: their number, their weight, and their masses.
export const ROWS = 0;
export const WEIGHT = 1;
export const MASSES = 2;

// Where the terms are signed numbers, the two kinds of mass are those above 0 and those below.
export const ABOVE = MASSES;
export const BELOW = MASSES + 1;

/**
 * What each row of the table adds to the sums: its weight, and a mass of one kind.
 * The kinds are the classes, or the two signs of a deviation. So no mass is negative.
 */
export interface Terms {
  /** The length of one set's sums: `MASSES`, plus the number of kinds. */
  width: number;
  weights: Float64Array;
  kinds: Uint16Array;
  masses: Float64Array;
}

/** The sums of a split's left and right sides, where they are known. */
export type SideSums = readonly (Float64Array | undefined)[];

/** Adds a row's terms to the sums that start at `at`. Spelled-out places are quicker here. */
export function addRow(
  sums: Float64Array,
  at: number,
  weight: number,
  kind: number,
  mass: number,
): void {
  sums[at] += 1;
  sums[at + 1] += weight;
  sums[at + 2 + kind] += mass;
}

export function copyInto(copy: Terms, { weights, kinds, masses }: Terms): Terms {
  copy.weights.set(weights);
  copy.kinds.set(kinds);
  copy.masses.set(masses);
  return copy;
}

export function sumsOver(rows: Int32Array, { width, weights, kinds, masses }: Terms): Float64Array {
  const sums = new Float64Array(width);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    addRow(sums, 0, weights[row], kinds[row], masses[row]);
  }
  return sums;
}

/** Room for the signed terms of a table's rows. */
export function signedTerms(rowCount: number): Terms {
  const [weights, masses] = [new Float64Array(rowCount), new Float64Array(rowCount)];
  return { width: BELOW + 1, weights, kinds: new Uint16Array(rowCount), masses };
}

/** The total of the signed numbers among the sums that start at `at`. */
export function signedSum(sums: Float64Array, at: number): number {
  return sums[at + ABOVE] - sums[at + BELOW];
}
