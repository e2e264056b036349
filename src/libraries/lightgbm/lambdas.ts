// LightGBM's LambdaRank. See spec/lightgbm.md#lambdarank.
import type { RoundState } from '../../audit/boosting/problem.ts';
import type { KnownDeparture } from '../../audit/departure.ts';
import type { OwnDerivatives } from '../../audit/profile.ts';
import { around } from '../../audit/range.ts';
import { UNIT_ROUNDOFF } from '../../audit/rounding.ts';
import type { ReplayedSecondOrderNode as Node } from '../../audit/second-order/node.ts';
import { isRightLeaf } from '../../audit/second-order/own-derivatives.ts';
import type { Figure } from '../../audit/tree/node.ts';
import { discount } from '../../equations/ranking/discount.ts';
import { sigmoid } from '../../equations/statistics/sigmoid.ts';
import { over } from '../../losses/loss.ts';
import type { PairWeights } from '../../model/library-settings.ts';
import { ascendingOrder } from '../../numerics/sorting.ts';
import { sum } from '../../numerics/summation.ts';
import { largest, mapInPlace, select, tabulate } from '../../numerics/vector.ts';

/** It looks the sigmoid up in a table of this many steps, from −25 to 25. */
const [STEPS, REACH] = [1 << 20, 25];

export const OWN_LAMBDAS: KnownDeparture = {
  id: 'own-lambdas',
  summary: 'LightGBM weighs the pairs of a query in its own way, and breaks ties by row order.',
  atSecondOrderNode: (node) => ({ differences: () => specifiedLeaf(node) }),
};

/** The leaf as LambdaMART's lambdas give it, if it is right under the library's. */
function specifiedLeaf(node: Node): Figure[] {
  const { tree, rows, sums } = node;
  const { objective, loss, set } = tree.state;
  if (objective.form !== 'pairs' || !isRightLeaf(node)) return [];
  const total = (term: (row: number) => number): number =>
    sum(over(rows, (row) => set.weights[row] * term(row)));
  const gradient = around(total((row) => loss.gradient(row, 0)));
  const curvature = around(total((row) => Number(loss.curvature?.(row, 0))));
  return [node.leafFigure({ ...sums, gradient, curvature })];
}

/** For each row: the sums over its pairs of g, h and |g|, and the number of those pairs. */
type PairSums = Record<'gradients' | 'curvatures' | 'sizes' | 'counts', Float64Array>;

export function lambdas(
  { set, scores: [scores] }: RoundState,
  queries: readonly Int32Array[],
  weights: PairWeights,
): OwnDerivatives {
  const [gradients, curvatures, sizes, counts, factors] = [0, 1, 2, 3, 4].map(
    () => new Float64Array(scores.length),
  );
  const longest = largest(queries.map(({ length }) => length));
  const discounts = tabulate(longest, (i) => discount(i + 1, Infinity));
  const round = { ...weights, labels: set.targets, scores, discounts };
  for (const query of queries) {
    addPairs({ gradients, curvatures, sizes, counts }, query, round);
    const total = sum(select(sizes, query));
    const factor = weights.normalises && total > 0 ? Math.log2(1 + total) / total : 1;
    for (const row of query) factors[row] = factor;
  }
  return {
    gradient: (row) => factors[row] * gradients[row],
    curvature: (row) => factors[row] * curvatures[row],
    // It rounds each pair's term to float32, and each partial sum.
    error: (row) => (counts[row] + 1) * UNIT_ROUNDOFF.float32 * factors[row] * sizes[row],
  };
}

function addPairs(
  sums: PairSums,
  query: Int32Array,
  round: PairWeights & Record<'labels' | 'scores' | 'discounts', Float64Array>,
): void {
  const { truncation, normalises, gains, labels, scores, discounts } = round;
  const ranked = ascendingOrder(mapInPlace(select(scores, query), (score) => -score)).map(
    (i) => query[i],
  );
  const ideal = select(labels, query).sort().reverse().subarray(0, truncation);
  const bestDcg = sum(ideal.map((label, i) => gains[label] * discounts[i]));
  const isSpread = normalises && scores[ranked[0]] !== scores[ranked[ranked.length - 1]];
  for (let i = 0; i < Math.min(truncation, ranked.length); i++) {
    for (let j = i + 1; j < ranked.length; j++) {
      if (labels[ranked[i]] === labels[ranked[j]]) continue;
      const isInOrder = labels[ranked[i]] > labels[ranked[j]];
      const better = ranked[isInOrder ? i : j];
      const worse = ranked[isInOrder ? j : i];
      const lead = scores[better] - scores[worse];
      const swap = (gains[labels[better]] - gains[labels[worse]]) * (discounts[i] - discounts[j]);
      const weight = swap / bestDcg / (isSpread ? Math.fround(0.01) + Math.abs(lead) : 1);
      const doubt = sigmoid(-tabulated(lead));
      addPush(sums, better, -1, weight * doubt, doubt);
      addPush(sums, worse, 1, weight * doubt, doubt);
    }
  }
}

function addPush(sums: PairSums, row: number, sign: number, size: number, doubt: number): void {
  sums.gradients[row] += sign * size;
  sums.curvatures[row] += size * (1 - doubt);
  sums.sizes[row] += size;
  sums.counts[row]++;
}

/** The step of its table at or below a difference of scores. */
function tabulated(lead: number): number {
  const perUnit = STEPS / (2 * REACH);
  const step = Math.floor((lead + REACH) * perUnit);
  return Math.max(0, Math.min(step, STEPS - 1)) / perUnit - REACH;
}
