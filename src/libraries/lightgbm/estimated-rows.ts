import type { KnownDeparture } from '../../audit/departure.ts';
import { around, plus, type Range } from '../../audit/range.ts';
import type { ReplayedSecondOrderNode as Node } from '../../audit/second-order/node.ts';
import { rangedCurvature } from '../../audit/second-order/ranges.ts';
import { goesLeft } from '../../equations/cart/partition.ts';
import { sum } from '../../numerics/summation.ts';

/** The fewest and most rows that may be estimated. */
export type Count = Omit<Range, 'value'>;

/** The same for each bin of a feature. The last is that of the missing rows. */
type BinCounts = Record<keyof Count, number[]>;

/** @see spec/second-order.md#estimated-rows */
export const ESTIMATED_ROWS: KnownDeparture = {
  id: 'estimated-rows',
  summary: 'LightGBM applies min_data_in_leaf to row counts estimated from second derivatives.',
  needsAllBins: true,
  atSecondOrderNode(node) {
    const { growth, scope } = node.tree;
    const [least, most] = [growth.minSamplesLeaf, node.rows.length - growth.minSamplesLeaf];
    const known: (BinCounts | undefined)[] = [];
    const countsAt = (feature: number, threshold: number, isMissingRight: boolean): Count[] => {
      const cut = node.table.features[feature].binsUpTo(threshold);
      return counts((known[feature] ??= binCounts(node, feature)), cut, isMissingRight);
    };
    return {
      overlooks: ({ feature, lower, missing, categories }) =>
        !categories &&
        countsAt(feature, lower, missing === 'right').some(
          ({ low, high }) => !(low >= least && high <= most),
        ),
      allowsSmallChild({ split }) {
        const mayBeAllowed = ({ low, high }: Count): boolean => high >= least && low <= most;
        if (split.kind === 'category') {
          return mayBeAllowed(countOfListed(node, split.feature, split.categories));
        }
        if (scope.searched.features.length === 0) return undefined;
        const threshold = split.kind === 'threshold' ? split.threshold : Infinity;
        const isMissingRight = node.table.hasMissing(split.feature) && !goesLeft(split, NaN);
        return countsAt(split.feature, threshold, isMissingRight).some(mayBeAllowed);
      },
    };
  },
};

/**
 * The counts that LightGBM may have added up for a cut, giving the other side the rest of the rows.
 * It adds up the right side, or either side if missing values go right.
 */
function counts(bins: BinCounts, cut: number, isMissingRight: boolean): Count[] {
  const { length } = bins.low;
  if (!isMissingRight) return [total(bins, cut, length - 1)];
  return [total(bins, 0, cut), total(bins, cut, length)];
}

function total({ low, high }: BinCounts, from: number, to: number): Count {
  const count = { low: 0, high: 0 };
  for (let bin = from; bin < to; bin++) {
    count.low += low[bin];
    count.high += high[bin];
  }
  return count;
}

function countOfListed(node: Node, feature: number, listed: readonly number[]): Count {
  const ofEach = [...node.categorySums(feature)]
    .filter(([category]) => listed.includes(category))
    .map(([, { curvature }]) => estimatedRows(node, curvature));
  return { low: sum(ofEach.map(({ low }) => low)), high: sum(ofEach.map(({ high }) => high)) };
}

/** A search asks for many features, so this sums no more than a count needs. */
function binCounts(node: Node, feature: number): BinCounts {
  const { tree, table } = node;
  const { bins, starts } = table.features[feature];
  table.node.enter(node.rows);
  const sparse = table.node.sparseIn(feature);
  const rows = sparse?.rareRows ?? node.rows;
  const [sizes, curvatures, errors, low, high] = [0, 1, 2, 3, 4].map(() =>
    new Array<number>(starts.length).fill(0),
  );
  for (let i = 0; i !== rows.length; i++) {
    const row = rows[i];
    sizes[bins[row]]++;
    curvatures[bins[row]] += tree.terms.weights[row];
    errors[bins[row]] += tree.curvatureErrors[row];
  }
  sizes.forEach((size, bin) => {
    if (size === 0) return;
    const count = estimatedRows(node, rangedCurvature(curvatures[bin], errors[bin], tree));
    low[bin] = count.low;
    high[bin] = count.high;
  });
  if (sparse) {
    const count = estimatedRows(node, plus(node.sums.curvature, around(-sum(curvatures))));
    low[sparse.commonBin] = count.low;
    high[sparse.commonBin] = count.high;
  }
  return { low, high };
}

/** LightGBM does not count a bin's rows: it rounds the bin's share of H times the node's rows. */
export function estimatedRows({ tree, rows, sums }: Node, curvature: Range): Count {
  // Even where the sums are exact, it pads the node's H and rounds the ratio.
  const error = 4 * tree.rounding.sums + tree.rounding.padding;
  return {
    low: Math.round(((1 - error) * curvature.low * rows.length) / sums.curvature.high),
    high: Math.round(((1 + error) * curvature.high * rows.length) / sums.curvature.low),
  };
}
