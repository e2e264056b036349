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
  return (rows) => {
    sums.fill(0);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const weight = weights[row];
      const mass = masses[row];
      const sign = POSITIVE + kinds[row];
      let cell = row * featureCount;
      const end = cell + featureCount;
      // Five features a turn take less time than one.
      for (; cell + 5 <= end; cell += 5) {
        addToBin(sums, bins[cell], weight, sign, mass);
        addToBin(sums, bins[cell + 1], weight, sign, mass);
        addToBin(sums, bins[cell + 2], weight, sign, mass);
        addToBin(sums, bins[cell + 3], weight, sign, mass);
        addToBin(sums, bins[cell + 4], weight, sign, mass);
      }
      for (; cell < end; cell++) addToBin(sums, bins[cell], weight, sign, mass);
    }
    return sums;
  };
}

/** The width is spelled out, since reading the constant is slower here. */
function addToBin(
  sums: Float64Array,
  bin: number,
  weight: number,
  sign: number,
  mass: number,
): void {
  sums[3 * bin] += weight;
  sums[3 * bin + sign] += mass;
}
