import type { RowRun, ScoredRows } from './criteria/criterion.ts';
import { SortedLists } from './sorted-lists.ts';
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
  wanted: readonly number[],
  leastRows: number,
): Float64Array | undefined {
  const features = table.singlesAmong(wanted);
  if (!region.scoring.runningScores || features.length <= 1) return undefined;
  const { rows } = region;
  const count = rows.length;
  const lists = isWorthDealing(table, features)
    ? (table.sortedLists ??= new SortedLists(table))
    : undefined;
  const first = lists?.firstOf(rows);
  const ceilings = table.spareCeilings;
  const run: RowRun = { order: table.spareRows, first: 0, count };
  for (const feature of features) {
    const { values, splits, hasMissing, place } = table.features[feature];
    ceilings[feature] = Infinity;
    if (splits === 'categories') continue;
    run.order = lists && first !== undefined ? lists.cells : table.sort(rows, feature);
    run.first = first === undefined ? 0 : first + place * count;
    ceilings[feature] = mostAlong(run, values, region, table, leastRows);
    const turned = hasMissing && withMissingFirst(run, values, table.spareRows);
    if (!turned) continue;
    const most = mostAlong(turned, values, region, table, leastRows);
    ceilings[feature] = Math.max(ceilings[feature], most);
  }
  return ceilings;
}

/** Dealing out the lists of all features takes as long as sorting a third of them. */
export function isWorthDealing(table: BinnedTable, features: readonly number[]): boolean {
  return 3 * table.singlesAmong(features).length >= table.singles.length;
}

function mostAlong(
  run: RowRun,
  values: Float64Array,
  { scoring }: ScoredRows,
  { spareScores: { before, after } }: BinnedTable,
  leastRows: number,
): number {
  const { order, first, count } = run;
  scoring.runningScores?.(run, before, after);
  let most = -Infinity;
  for (let cut = leastRows; cut <= count - leastRows; cut++) {
    const gain = before[cut - 1] + after[count - cut - 1];
    if (gain <= most || values[order[first + cut - 1]] === values[order[first + cut]]) continue;
    most = Number.isNaN(gain) ? Infinity : gain;
  }
  return most;
}

/** The same rows with those that lack the feature on the left, if there are any. */
function withMissingFirst(
  { order, first, count }: RowRun,
  values: Float64Array,
  room: Int32Array,
): RowRun | undefined {
  let present = count;
  while (present > 0 && Number.isNaN(values[order[first + present - 1]])) present--;
  if (present === count) return undefined;
  // The rows may lie at the front of the room.
  for (let i = 0; i !== count; i++) room[count + i] = order[first + ((present + i) % count)];
  return { order: room, first: count, count };
}
