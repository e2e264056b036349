import { usingFactor } from '../../audit/second-order/own-derivatives.ts';
import { sum } from '../../numerics/summation.ts';
import type { Problem } from '../../audit/boosting/problem.ts';
import type { KnownDeparture } from '../../audit/departure.ts';
import { around } from '../../audit/range.ts';
import { classShares } from '../../equations/cart/region-value.ts';
import { weightedMean } from '../../equations/statistics/weighted-mean.ts';
import type { SecondOrderModel } from '../../model/second-order.ts';
import { tabulate } from '../../numerics/vector.ts';
import { isBefore } from '../release.ts';
import { inOrderOfValues, oneAgainstRest } from './categories.ts';

/** @see docs/departures.md#xgboost */
export const DEPARTURES: KnownDeparture[] = [
  {
    id: 'doubled-curvature',
    summary: 'XGBoost multiplies the multinomial second derivative by 2, not by K / (K − 1).',
    ...usingFactor(multinomialFactor),
  },
  {
    id: 'padded-start',
    summary: 'XGBoost adds 1e-6 to each class share before it takes the logarithm.',
    starts({ set }, scoreCount) {
      if (scoreCount === 1) return [];
      const shares = classShares(set.targets, set.weights, scoreCount);
      return [shares, sharesInFloat32(set, scoreCount)].map((each) =>
        each.map((share) => Math.log(share + 1e-6)),
      );
    },
  },
  {
    id: 'newton-start',
    summary: 'Before 3.0, and under scale_pos_weight, XGBoost starts one Newton step from 0.',
    starts: newtonStarts,
  },
  {
    id: 'least-gain',
    summary: 'XGBoost makes no split that gains under 1e-6, whatever the scale of the target.',
    atSecondOrderNode: () => ({ stops: (gain) => gain <= Math.fround(1e-6) }),
  },
  {
    id: 'light-root',
    summary:
      'Before 3.4, XGBoost gives the value 0 to a root that is lighter than min_child_weight.',
    atSecondOrderNode: ({ depth, sums, tree: { model, growth } }) => ({
      leaf: () =>
        depth === 0 &&
        sums.curvature.low < growth.minChildWeight &&
        isBefore(model.libraryVersion, '3.4')
          ? around(0)
          : undefined,
    }),
  },
  {
    id: 'empty-child',
    summary:
      'Under min_child_weight=0, XGBoost may split off a child that has no rows, but only the rounding of its sums.',
    atSecondOrderNode: ({ tree: { growth } }) => ({
      allowsEmptyChild: growth.minChildWeight === 0,
    }),
  },
  {
    id: 'one-hot-categories',
    summary: 'Where a feature has few categories, XGBoost tries only one against the rest.',
    atSecondOrderNode: oneAgainstRest,
  },
  {
    id: 'penalised-category-order',
    summary:
      'XGBoost sorts categories by their penalised values, and parts only so many from the rest.',
    atSecondOrderNode: inOrderOfValues,
  },
  {
    id: 'late-pruning',
    summary:
      "XGBoost's exact method keeps a split that gains under gamma if a better one is below.",
    atSecondOrderNode: ({ tree: { nodes, growth } }) => ({
      keepsWeakSplit: ({ split, gain }) =>
        growth.method === 'exact' &&
        gain.high > 0 &&
        [split.left, split.right].some((child) => nodes[child].split),
    }),
  },
];

/** On one thread it adds up each class's weights in float32, row by row. */
function sharesInFloat32({ targets, weights }: Problem['set'], classCount: number): number[] {
  const sums = new Float32Array(classCount);
  targets.forEach((k, row) => (sums[k] += Math.fround(weights[row])));
  return Array.from(sums, (ofClass) => ofClass / sum(weights));
}

/** −G / H at f = 0. The Poisson loss has exp(0.7) in its H, unless it is Tweedie's with the power 1. */
function newtonStarts({ objective, set }: Problem): number[][] {
  if (objective.form !== 'two-class' && objective.form !== 'log-link') return [];
  const { length } = set.targets;
  const loss = objective.around(set, [new Float64Array(length)]);
  const meanOf = (at: (row: number) => number): number =>
    weightedMean(tabulate(length, at), set.weights);
  const step =
    -meanOf((row) => loss.gradient(row, 0)) / meanOf((row) => Number(loss.curvature?.(row, 0)));
  return objective.name === 'poisson' ? [[step], [step / Math.exp(0.7)]] : [[step]];
}

function multinomialFactor({ start }: SecondOrderModel): number | undefined {
  return start.length > 1 ? 2 : undefined;
}
