import type { Decrease } from '../../equations/cart/importance.ts';
import { splitGain } from '../../equations/cart/split-gain.ts';
import { reaches } from '../../numerics/tolerances.ts';
import type { Columns } from '../../numerics/vector.ts';
import type { Scorer, RoundRange } from '../scorers.ts';
import { nodeCost, type Tree } from '../tree.ts';
import type { WeakLearner } from '../weak-learner.ts';

/** What the models of some algorithms share: how they score a row, and what they are made of. */
export interface Family<M> {
  scorer(model: M, span: RoundRange, learner?: WeakLearner<unknown>): Scorer;
  /** The scorer of each round in turn, for these rows. Only a family whose rounds share work has it. */
  stages?(model: M, columns: Columns, learner?: WeakLearner<unknown>): Iterable<Scorer>;
  /** Every tree: by round, and within a round by class. */
  trees(model: M): Tree<unknown>[];
  importances(model: M): number[];
}

/** What each split takes off the cost of its tree. */
export function decreases({ nodes }: Tree<unknown>): Decrease[] {
  return nodes.flatMap(({ split, weight, impurity }) => {
    if (!split || weight === 0) return [];
    const [left, right] = [nodes[split.left], nodes[split.right]];
    const gain = splitGain(impurity, weight, nodeCost(left), nodeCost(right));
    // Normalising would blow the rounding of a zero gain up to a whole share.
    return reaches(0, gain, impurity) ? [] : [{ feature: split.feature, decrease: weight * gain }];
  });
}
