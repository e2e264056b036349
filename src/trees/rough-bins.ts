import { binsByRow, type BinnedFeature } from './bins.ts';
import { SparseBins } from './sparse-bins.ts';
import type { Terms } from './sums.ts';

/**
 * Sums the rows of one tree by every bin of a table. A bin's rough sums lie side by side: its
 * weight, and the total of its terms. Where a bound needs them apart, the width is 3, and the
 * total is in two parts: that of the positive terms, and that of the negative ones.
 */
export interface RoughBins {
  width: number;
  /** Takes a tree's signed terms, in place of the last tree's. */
  take(rows: Int32Array, terms: Terms): TermSizes;
  /** The sizes of the terms that it holds now. */
  taken?: TermSizes;
  /** The list holds until the next call. */
  sumsOf(rows: Int32Array): Float64Array;
  /** Room for the sums of some nodes. */
  spareLists: Float64Array[];
}

export interface TermSizes {
  weight: number;
  mass: number;
  lightestRow: number;
}

interface Layout {
  features: readonly BinnedFeature[];
  binCount: number;
  rowCount: number;
  keepsSignsApart: boolean;
}

/**
 * A large fit spends most of its time here. The functions are made once for a table, since the
 * compiler can then take its lists as constants, which saves a third.
 */
export function roughBins({ features, binCount, rowCount, keepsSignsApart }: Layout): RoughBins {
  const dense = features.filter(({ sparse }) => !sparse);
  const [bins, featureCount] = [binsByRow(dense, rowCount, binCount), dense.length];
  const ofSparse = new SparseBins(features, rowCount);
  const width = keepsSignsApart ? 3 : 2;
  const sums = new Float64Array(width * binCount);
  /** Each row's weight and term, side by side. */
  const pairs = new Float64Array(2 * rowCount);

  function take(rows: Int32Array, { weights, kinds, masses }: Terms): TermSizes {
    const sizes = { weight: 0, mass: 0, lightestRow: Infinity };
    for (let i = 0; i !== rows.length; i++) {
      const row = rows[i];
      const weight = weights[row];
      const mass = masses[row];
      const term = (1 - 2 * kinds[row]) * mass;
      pairs[2 * row] = weight;
      pairs[2 * row + 1] = term;
      sizes.weight += weight;
      sizes.mass += mass;
      if (weight < sizes.lightestRow) sizes.lightestRow = weight;
    }
    return sizes;
  }

  function add(row: number, feature: number, weight: number, term: number): void {
    const at = width * bins[row * featureCount + feature];
    sums[at] += weight;
    sums[at + 1 + (keepsSignsApart ? Number(term < 0) : 0)] += term;
  }

  function addRow(row: number): void {
    for (let j = 0; j < featureCount; j++) add(row, j, pairs[2 * row], pairs[2 * row + 1]);
  }

  /** Four rows at once wait for memory together, which is quicker than one after another. */
  function addFourRows(a: number, b: number, c: number, d: number): void {
    const weightA = pairs[2 * a];
    const weightB = pairs[2 * b];
    const weightC = pairs[2 * c];
    const weightD = pairs[2 * d];
    const termA = pairs[2 * a + 1];
    const termB = pairs[2 * b + 1];
    const termC = pairs[2 * c + 1];
    const termD = pairs[2 * d + 1];
    for (let j = 0; j < featureCount; j++) {
      add(a, j, weightA, termA);
      add(b, j, weightB, termB);
      add(c, j, weightC, termC);
      add(d, j, weightD, termD);
    }
  }

  function sumsOf(rows: Int32Array): Float64Array {
    sums.fill(0);
    let i = 0;
    for (; i !== rows.length % 4; i++) addRow(rows[i]);
    for (; i < rows.length; i += 4) addFourRows(rows[i], rows[i + 1], rows[i + 2], rows[i + 3]);
    ofSparse.addTo(sums, width, rows, pairs);
    return sums;
  }

  return { width, take, taken: undefined, sumsOf, spareLists: [] };
}

/** The total of the terms of the bin whose sums start at `at`. */
export function totalAt(sums: Float64Array, at: number, width: number): number {
  return width === 2 ? sums[at + 1] : sums[at + 1] + sums[at + 2];
}
