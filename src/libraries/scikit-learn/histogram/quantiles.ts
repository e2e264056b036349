// The absolute and quantile losses. See spec/scikit-learn.md#histogram-boosters.
import type { RoundState } from '../../../audit/boosting/problem.ts';
import { interpolated, usingQuantiles } from '../../../audit/boosting/quantiles.ts';
import { withZeroAs } from '../../../audit/conventions.ts';
import type { Bug, KnownDeparture } from '../../../audit/departure.ts';
import type { OwnDerivatives } from '../../../audit/profile.ts';
import { ROUNDED_QUANTILE } from '../departures/gradients.ts';

export const INTERPOLATED_LEAF = withLeaves({
  id: 'interpolated-leaf',
  summary: 'Without weights, the start and the leaves interpolate their median or quantile.',
  ...usingQuantiles([interpolated]),
});

export const ROUNDED_LEAF = withLeaves(ROUNDED_QUANTILE);

export const UNBOUNDED_QUANTILES: Bug = {
  summary:
    'under the absolute or quantile loss, a leaf takes its quantile whatever the bounds of monotonic_cst',
  versions: "scikit-learn's histogram boosters",
  releases: ['0'],
  breaksConstraints: ({ parameters: { loss } }) => loss === 'absolute_error' || loss === 'quantile',
};

/** A residual of 0 counts as positive. */
export function signDerivatives(state: RoundState): OwnDerivatives | undefined {
  const loss = withZeroAs([1], state).at(0);
  return loss && { gradient: (row) => loss.gradient(row, 0) };
}

/** The same departure, with its leaves of gradient boosting as those of second-order trees. */
function withLeaves(departure: KnownDeparture): KnownDeparture {
  return {
    ...departure,
    atSecondOrderNode: ({ tree, rows, ranges }) => ({
      leaf: () => departure.leaves?.(tree.state, rows).map((value) => ranges.leafOfValue(value))[0],
    }),
  };
}
