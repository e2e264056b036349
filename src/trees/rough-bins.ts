import type { BinList } from './bins.ts';
import type { Terms } from './sums.ts';

// A bin's rough sums lie side by side: its weight, and the masses of its positive and negative terms.
export const POSITIVE = 1;
export const NEGATIVE = 2;
export const ROUGH_WIDTH = 3;

/** Some rows' rough sums for every bin of a table. The list holds until the next call. */
export type RoughBinner = (rows: Int32Array) => Float64Array;

/**
 * A large fit spends most of its time in this function. It is made once for a table, since the
 * compiler can then take its lists as constants, which saves a third.
 */
export function roughBinner(bins: BinList, binCount: number, terms: Terms): RoughBinner {
  const { weights, kinds, masses } = terms;
  const featureCount = bins.length / weights.length;
  const sums = new Float64Array(ROUGH_WIDTH * binCount);

  /** The width is spelled out, since reading the constant is slower here. */
  function addToBin(cell: number, weight: number, kind: number, mass: number): void {
    const at = 3 * bins[cell];
    sums[at] += weight;
    sums[at + 1 + kind] += mass;
  }

  function addRow(row: number): void {
    for (let j = 0; j < featureCount; j++) {
      addToBin(row * featureCount + j, weights[row], kinds[row], masses[row]);
    }
  }

  /** Four rows at once wait for memory together, which is quicker than one after another. */
  function addFourRows(a: number, b: number, c: number, d: number): void {
    const weightA = weights[a],
      kindA = kinds[a],
      massA = masses[a];
    const weightB = weights[b],
      kindB = kinds[b],
      massB = masses[b];
    const weightC = weights[c],
      kindC = kinds[c],
      massC = masses[c];
    const weightD = weights[d],
      kindD = kinds[d],
      massD = masses[d];
    for (let j = 0; j < featureCount; j++) {
      addToBin(a * featureCount + j, weightA, kindA, massA);
      addToBin(b * featureCount + j, weightB, kindB, massB);
      addToBin(c * featureCount + j, weightC, kindC, massC);
      addToBin(d * featureCount + j, weightD, kindD, massD);
    }
  }

  return (rows) => {
    sums.fill(0);
    let i = 0;
    for (; i !== rows.length % 4; i++) addRow(rows[i]);
    for (; i < rows.length; i += 4) addFourRows(rows[i], rows[i + 1], rows[i + 2], rows[i + 3]);
    return sums;
  };
}
