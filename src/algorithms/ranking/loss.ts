import { newtonStep } from '../../equations/gbdt/newton-step.ts';
import { pairLoss } from '../../equations/ranking/pair-loss.ts';
import { swapChanges } from '../../equations/ranking/swap-change.ts';
import type { Loss } from '../../losses/loss.ts';
import { select } from '../../numerics/vector.ts';
import { queryGradients, withinReach } from './pairs.ts';

/**
 * LambdaMART's loss: the log loss of pairs, weighted by swap changes that each round renews.
 *
 * @see spec/ranking.md#algorithm
 */
export function rankingLoss(queries: readonly Int32Array[], k: number | null): Loss {
  const cutoff = k ?? Infinity;
  return {
    // Only differences of scores matter, so every constant is as good as 0.
    start: () => [0],
    around({ targets, weights }, [current]) {
      const [lambdas, curvatures] = [current.slice(), current.slice()];
      for (const query of queries) {
        const inQuery = queryGradients(select(targets, query), select(current, query), cutoff);
        query.forEach((row, i) => {
          lambdas[row] = inQuery.lambdas[i];
          curvatures[row] = inQuery.curvatures[i];
        });
      }
      // The rows are asked one by one, but a row's loss needs its whole query.
      const losses = new WeakMap<Float64Array, Float64Array>();
      const lossesAt = (scores: Float64Array): Float64Array => {
        const byRow = losses.get(scores) ?? pairLosses(queries, targets, current, cutoff, scores);
        losses.set(scores, byRow);
        return byRow;
      };
      return {
        value: (_, [scores], row) => lossesAt(scores)[row],
        gradient: (row) => -lambdas[row],
        curvature: (row) => curvatures[row],
        leaf: (rows) =>
          newtonStep(select(lambdas, rows), select(curvatures, rows), select(weights, rows)),
      };
    },
    stoppingScale: 1,
  };
}

/** Each row's loss at some `scores`, with the swap changes of the `current` ones. */
function pairLosses(
  queries: readonly Int32Array[],
  targets: Float64Array,
  current: Float64Array,
  cutoff: number,
  scores: Float64Array,
): Float64Array {
  const losses = new Float64Array(scores.length);
  for (const query of queries) {
    const partners = withinReach([...query.keys()]);
    const swaps = swapChanges(select(targets, query), select(current, query), cutoff, partners);
    const inQuery = select(scores, query);
    query.forEach((row, i) => (losses[row] = pairLoss(swaps, inQuery, i)));
  }
  return losses;
}
