import { ascendingOrder } from './sorting.ts';
import { leastTiedWith } from './tolerances.ts';
import { tabulate, type Vector } from './vector.ts';

/**
 * The weighted quantile of the first value, of the first two, and so on.
 *
 * The weights join a tree of sums, in which node i has the children 2i and 2i + 1, and the leaves
 * are the values in ascending order. So each quantile is one walk down from the root.
 *
 * @see spec/adaboost-r2.md#weighted-median
 */
export function runningQuantiles(values: Vector, weights: Vector, level: number): Float64Array {
  const order = ascendingOrder(values);
  const firstLeaf = 1 << Math.ceil(Math.log2(values.length));
  const leaves = order.slice();
  order.forEach((i, rank) => (leaves[i] = firstLeaf + rank));
  const sums = new Float64Array(2 * firstLeaf);
  return tabulate(values.length, (i) => {
    for (let node = leaves[i]; node !== 0; node >>= 1) sums[node] += weights[i];
    let needed = leastTiedWith(level * sums[1]);
    let node = 1;
    while (node < firstLeaf) {
      node *= 2;
      if (sums[node] < needed) needed -= sums[node++];
    }
    return values[order[node - firstLeaf]];
  });
}
