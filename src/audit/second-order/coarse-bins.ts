import { quoted } from '../../model/errors.ts';
import { sum } from '../../numerics/summation.ts';
import { largest } from '../../numerics/vector.ts';
import type { BinnedFeature } from '../../trees/bins.ts';
import type { BinnedTable } from '../../trees/table.ts';
import type { SecondOrderContext } from './problem.ts';

/**
 * A model could hide every better split by leaving its edge out. So another library's bins count
 * as complete only if they are about as fine as `maxBin` makes them.
 *
 * @see spec/second-order.md#bins
 */
export function areFineEnough(context: SecondOrderContext, table: BinnedTable): boolean {
  const { model, profile, log } = context;
  // Bins that follow no rule are a parameter like any other, unless the model claims a number of them.
  if (!profile.binsShare && model.parameters.growth?.maxBin === undefined) return true;
  const { rowWeights } = context.problem;
  const ofRows =
    profile.binsShare === 'rows' ? new Float64Array(rowWeights.length).fill(1) : rowWeights;
  const masses = { ofRows, total: sum(ofRows), heaviest: largest(ofRows) };
  const coarse = model.features.filter((_, j) =>
    model.categorical?.includes(j)
      ? lacksCategory(context, j)
      : isOverfull(context, table.features[j], masses),
  );
  for (const name of coarse) {
    const why = 'its recorded bins are coarser than maxBin makes them on this data';
    log.skip(`whether ${quoted(name)} had a better split`, why);
  }
  return coarse.length === 0;
}

/** Once all but this share of the rows have a bin, a library may stop making bins for categories. */
const RAREST = 0.01;

/** Whether a category that has twice a fair share of the rows is said to have no bin. */
function lacksCategory({ model, problem }: SecondOrderContext, feature: number): boolean {
  const { growth } = model.parameters;
  const binned = growth?.categoryGroups?.binned[feature];
  if (!binned) return false;
  const { maxBin = NaN, minBinRows = 0, minSamplesLeaf } = growth;
  const column = problem.set.columns[feature];
  const counts = new Map<number, number>();
  for (const x of column)
    if (x >= 0 && !binned.includes(x)) counts.set(x, (counts.get(x) ?? 0) + 1);
  const most = 2 * Math.max(column.length / maxBin, minBinRows, RAREST * column.length);
  // A feature is dropped whole if its one category leaves too few rows on a side.
  return [...counts.values()].some(
    (count) =>
      Math.min(count, column.length - count) >
      most + (binned.length === 0 ? 2 * minSamplesLeaf : 0),
  );
}

/** Whether some bin, less its commonest value, exceeds twice a fair share. */
function isOverfull(
  { model, profile }: SecondOrderContext,
  feature: BinnedFeature,
  { ofRows, total, heaviest }: { ofRows: Float64Array; total: number; heaviest: number },
): boolean {
  const { maxBin = NaN, minBinRows = 0, minSamplesLeaf = 0 } = { ...model.parameters.growth };
  const countsRows = profile.binsShare === 'rows';
  const { order, starts } = feature;
  // Such a library gives no bins to a feature that cannot leave enough rows on both sides.
  const isDropped = countsRows && starts.length === 2;
  const bins = isDropped
    ? [order]
    : Array.from(starts.subarray(1), (end, bin) => order.subarray(starts[bin], end));
  const fairShare = Math.max(total / maxBin, countsRows ? minBinRows : 0);
  const most = 2 * (fairShare + (isDropped ? minSamplesLeaf : 0));
  const fits = (rows: Int32Array): boolean =>
    rows.length * heaviest <= most || massBeyondCommonest(rows, feature.values, ofRows) <= most;
  return !bins.every(fits);
}

/** The mass of some sorted rows, less that of their commonest value. Missing counts as a value. */
function massBeyondCommonest(rows: Int32Array, values: Float64Array, masses: Float64Array): number {
  let total = 0;
  let commonest = 0;
  for (let i = 0, ofValue = 0, previous = Infinity; i !== rows.length; i++) {
    const value = values[rows[i]] + 0;
    ofValue = (Object.is(value, previous) ? ofValue : 0) + masses[rows[i]];
    total += masses[rows[i]];
    commonest = Math.max(commonest, ofValue);
    previous = value;
  }
  return total - commonest;
}
