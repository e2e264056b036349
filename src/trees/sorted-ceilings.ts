import type { ScoredRows } from './criteria/criterion.ts';
import type { BinnedTable } from './table.ts';

/**
 * The ceilings of some features in a small node, from two quick passes over its sorted rows.
 * There are none under a criterion that has no running scores.
 *
 * @see spec/cart.md#ceilings-in-small-nodes
 */
export function sortedCeilings(
  table: BinnedTable,
  region: ScoredRows,
  features: readonly number[],
  leastRows: number,
): Float64Array | undefined {
  if (!region.scoring.runningScores || features.length === 1) return undefined;
  const { rows, scoring } = region;
  const count = rows.length;
  const { before, after } = table.spareScores;

  function mostAlong(order: Int32Array, first: number, values: Float64Array): number {
    scoring.runningScores?.({ order, first, step: 1, count }, before);
    scoring.runningScores?.({ order, first: first + count - 1, step: -1, count }, after);
    let most = -Infinity;
    for (let cut = leastRows; cut <= count - leastRows; cut++) {
      const gain = before[cut - 1] + after[count - cut - 1];
      if (gain <= most || values[order[first + cut - 1]] === values[order[first + cut]]) continue;
      most = Number.isNaN(gain) ? Infinity : gain;
    }
    return most;
  }

  const ceilings = table.spareCeilings;
  for (const feature of features) {
    const { values, splits } = table.features[feature];
    ceilings[feature] = Infinity;
    if (splits === 'categories') continue;
    const order = table.sort(rows, feature);
    ceilings[feature] = mostAlong(order, 0, values);
    let present = count;
    while (present > 0 && Number.isNaN(values[order[present - 1]])) present--;
    if (present === count) continue;
    // With the present rows copied after the missing ones, those are on the left.
    order.copyWithin(count, 0, present);
    ceilings[feature] = Math.max(ceilings[feature], mostAlong(order, present, values));
  }
  return ceilings;
}
