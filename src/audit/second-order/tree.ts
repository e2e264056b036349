import type { leafScore } from '../../equations/second-order/leaf-score.ts';
import type { stepScore } from '../../equations/second-order/step-score.ts';
import type { SecondOrderGrowth, SecondOrderModel } from '../../model/second-order.ts';
import type { SecondOrderNode } from '../../model/second-order.ts';
import type { Terms } from '../../trees/sums.ts';
import type { BinnedTable } from '../../trees/table.ts';
import type { RoundState } from '../boosting/problem.ts';
import type { Rounding } from '../rounding.ts';
import type { TreeRules } from '../tree/tree.ts';
import type { TreeDraw } from './draws.ts';

/** How much of each tree the model's records allow to be checked. */
export interface Scope extends Pick<TreeRules, 'covers' | 'searched'> {
  /** Whether the rows that each tree learned from are known, and the features. */
  knowsRows: boolean;
  knowsFeatures: boolean;
  /** Given if the rows are unknown only because they were drawn. */
  unknownSample?: UnknownSample;
  /** Whether the features are unknown only because they were drawn. */
  hasUnknownFeatures: boolean;
  /** The training rows, with the candidates that are known. */
  table: BinnedTable;
}

/** What is known of the sampler, and of the trees whatever it drew. */
export interface UnknownSample extends Pick<TreeRules, 'covers'> {
  /** The chance of each row, if all had the same. */
  share?: number;
  /** Whether each round drew anew. */
  isFresh: boolean;
  reweighs: boolean;
}

/** What one tree learns from: each row's g and h, and how far the library's own may be from them. */
export interface RowDerivatives {
  terms: Terms;
  gradients: Float64Array;
  gradientErrors: Float64Array;
  curvatureErrors: Float64Array;
  /** What summing and subtracting can add to the errors of any node's G and H. */
  sumErrors: { gradient: number; curvature: number };
}

/** One second-order tree of a model, and what it learned from. */
export interface StoredTree extends RowDerivatives, TreeDraw {
  model: SecondOrderModel;
  nodes: readonly SecondOrderNode[];
  state: RoundState;
  /** The raw score that it adds to. */
  k: number;
  growth: SecondOrderGrowth;
  scope: Scope;
  rounding: Rounding;
  /** How far the library's scores can be from the replay's. */
  drift: number;
  /** The part of each leaf that is the start, if the library folds that into its first trees. */
  folded: number;
  /** Whether the library takes the spec's threshold among those that part the rows alike. */
  hasThresholdRule: boolean;
  hasWeightlessRows: boolean;
  omitsRootCurvature?: true;
  /** What a known bug puts in place of a leaf's score. */
  leafScore?: typeof leafScore;
  /** What a departure puts in place of the score of a value. */
  boundedScore?: typeof stepScore;
  freesNode?: true;
  keepsCeilings?: true;
}

/**
 * Whether its leaves take a quantile of their residuals, in place of a step.
 *
 * @see spec/second-order.md#losses-without-curvature
 */
export function takesQuantile({ state: { objective } }: Pick<StoredTree, 'state'>): boolean {
  return objective.form === 'residual' && objective.signGradient !== undefined;
}
