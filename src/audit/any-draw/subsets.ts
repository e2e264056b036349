// What the sums of any sample at all can be. See spec/evidence.md#any-sample.
import { ascendingOrder } from '../../numerics/sorting.ts';
import type { Range } from '../range.ts';

/** The sum of the terms over any part of the rows whose sizes add up to within `size`. */
export function possibleSum(terms: Float64Array, sizes: Float64Array, size: Range): Range {
  const ratios = terms.map((term, i) => term / sizes[i] || 0);
  const order = ascendingOrder(ratios);

  /** Takes the rows in order while they help, or while the part is too small. The last may be cut. */
  function extreme(rows: Int32Array, sign: number): number {
    let [total, taken] = [0, 0];
    for (const row of rows) {
      const room = (sign * terms[row] > 0 ? size.high : size.low) - taken;
      const share = sizes[row] <= room ? 1 : Math.max(0, room / sizes[row]);
      if (sizes[row] === 0 && sign * terms[row] < 0) break;
      total += share * terms[row];
      taken += share * sizes[row];
      if (share < 1) break;
    }
    return total;
  }
  const [low, high] = [extreme(order, -1), extreme(order.toReversed(), 1)];
  return { value: (low + high) / 2, low, high };
}
