import { addRow, type Terms } from './sums.ts';
import type { BinnedTable } from './table.ts';

/** A node's sums for every bin of the table, from one pass over its rows. */
export function binSumsOf(
  { bins, singles, binCount }: BinnedTable,
  rows: Int32Array,
  { width, weights, kinds, masses }: Terms,
): Float64Array {
  const sums = new Float64Array(binCount * width);
  const featureCount = singles.length;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const weight = weights[row];
    const kind = kinds[row];
    const mass = masses[row];
    let cell = row * featureCount;
    const end = cell + featureCount;
    // Five features a turn take half the time of one.
    for (; cell + 5 <= end; cell += 5) {
      addRow(sums, bins[cell] * width, weight, kind, mass);
      addRow(sums, bins[cell + 1] * width, weight, kind, mass);
      addRow(sums, bins[cell + 2] * width, weight, kind, mass);
      addRow(sums, bins[cell + 3] * width, weight, kind, mass);
      addRow(sums, bins[cell + 4] * width, weight, kind, mass);
    }
    for (; cell < end; cell++) addRow(sums, bins[cell] * width, weight, kind, mass);
  }
  return sums;
}
