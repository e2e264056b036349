import type { KnownDeparture } from '../../audit/departure.ts';
import type { Range } from '../../audit/range.ts';
import type { ReplayedSecondOrderNode as Node } from '../../audit/second-order/node.ts';
import type { RangedSums } from '../../audit/second-order/ranges.ts';
import { goesLeft } from '../../equations/cart/partition.ts';
import { sum } from '../../numerics/summation.ts';

/** The fewest and most rows that may be estimated. */
export type Count = Omit<Range, 'value'>;

/** A bin of a node: one of its values, and its count. */
type Bin = Range;

/** @see spec/second-order.md#estimated-rows */
export const ESTIMATED_ROWS: KnownDeparture = {
  id: 'estimated-rows',
  summary: 'LightGBM applies min_data_in_leaf to row counts estimated from second derivatives.',
  needsAllBins: true,
  atSecondOrderNode(node) {
    const { growth, scope } = node.tree;
    const [least, most] = [growth.minSamplesLeaf, node.rows.length - growth.minSamplesLeaf];
    const known: (Bin[] | undefined)[] = [];
    const binsOf = (feature: number): Bin[] => (known[feature] ??= estimatedBins(node, feature));
    return {
      overlooks: ({ feature, lower, missing, categories }) =>
        !categories &&
        counts(binsOf(feature), lower, missing === 'right').some(
          ({ low, high }) => !(low >= least && high <= most),
        ),
      allowsSmallChild({ split }) {
        const mayBeAllowed = ({ low, high }: Count): boolean => high >= least && low <= most;
        if (split.kind === 'category') {
          const listed = binsOf(split.feature).filter(({ value }) =>
            split.categories.includes(value),
          );
          return mayBeAllowed(total(listed));
        }
        if (scope.searched.features.length === 0) return undefined;
        const threshold = split.kind === 'threshold' ? split.threshold : Infinity;
        const isMissingRight = node.table.hasMissing(split.feature) && !goesLeft(split, NaN);
        return counts(binsOf(split.feature), threshold, isMissingRight).some(mayBeAllowed);
      },
    };
  },
};

/**
 * The counts that LightGBM may have added up for a cut, giving the other side the rest of the rows.
 * It adds up the right side, or either side if missing values go right.
 */
function counts(bins: Bin[], threshold: number, isMissingRight: boolean): Count[] {
  const right = total(
    bins.filter(({ value }) => (Number.isNaN(value) ? isMissingRight : value > threshold)),
  );
  return isMissingRight ? [total(bins.filter(({ value }) => value <= threshold)), right] : [right];
}

function total(bins: Bin[]): Count {
  return { low: sum(bins.map(({ low }) => low)), high: sum(bins.map(({ high }) => high)) };
}

function estimatedBins(node: Node, feature: number): Bin[] {
  return [...node.binSums(feature)].map(([value, sums]) => {
    const { low, high } = estimatedRows(node, sums);
    return { value, low, high };
  });
}

/** LightGBM does not count a bin's rows: it rounds the bin's share of H times the node's rows. */
export function estimatedRows({ tree, rows, sums }: Node, { curvature }: RangedSums): Count {
  // Even where the sums are exact, it pads the node's H and rounds the ratio.
  const error = 4 * tree.rounding.sums + tree.rounding.padding;
  return {
    low: Math.round(((1 - error) * curvature.low * rows.length) / sums.curvature.high),
    high: Math.round(((1 + error) * curvature.high * rows.length) / sums.curvature.low),
  };
}
