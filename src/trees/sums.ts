import type { BinList } from './bins.ts';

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
  /** Adds each of some rows to the sums of its bin. */
  addToBins: (sums: Float64Array, width: number, rows: Int32Array, bins: BinList) => void;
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
  return termsIn(new Float64Array(rowCount), new Float64Array(rowCount), BELOW + 1);
}

const BLOCK = 1024;

/** Terms in these lists. Their loop is made with them, so that the compiler takes the lists as constants. */
export function termsIn(weights: Float64Array, masses: Float64Array, width: number): Terms {
  const kinds = new Uint16Array(weights.length);

  /** Four rows a turn take half the time of one. A call for each would double it again. */
  const addByFours: Terms['addToBins'] = (sums, width, rows, bins) => {
    for (let i = 0; i < rows.length; i += 4) {
      const a = rows[i];
      const b = rows[i + 1];
      const c = rows[i + 2];
      const d = rows[i + 3];
      const atA = width * bins[a];
      const atB = width * bins[b];
      const atC = width * bins[c];
      const atD = width * bins[d];
      sums[atA] += 1;
      sums[atA + 1] += weights[a];
      sums[atA + 2 + kinds[a]] += masses[a];
      sums[atB] += 1;
      sums[atB + 1] += weights[b];
      sums[atB + 2 + kinds[b]] += masses[b];
      sums[atC] += 1;
      sums[atC + 1] += weights[c];
      sums[atC + 2 + kinds[c]] += masses[c];
      sums[atD] += 1;
      sums[atD + 1] += weights[d];
      sums[atD + 2 + kinds[d]] += masses[d];
    }
  };

  const addToBins: Terms['addToBins'] = (sums, width, rows, bins) => {
    let i = 0;
    for (; i !== rows.length % 4; i++) {
      const row = rows[i];
      addRow(sums, width * bins[row], weights[row], kinds[row], masses[row]);
    }
    // The compiler does more for a function that is called often than for one long loop.
    for (; i < rows.length; i += BLOCK) addByFours(sums, width, rows.subarray(i, i + BLOCK), bins);
  };
  return { width, weights, kinds, masses, addToBins };
}

/** The total of the signed numbers among the sums that start at `at`. */
export function signedSum(sums: Float64Array, at: number): number {
  return sums[at + ABOVE] - sums[at + BELOW];
}
