import { margin } from '../equations/adaboost/margin.ts';
import { signOf } from '../numerics/signs.ts';
import { sum } from '../numerics/summation.ts';
import { largest } from '../numerics/vector.ts';
import { classIndices } from './classes.ts';
import { ModelError } from './errors.ts';
import { requireOnePerTarget } from './features.ts';
import type { Label } from './header.ts';
import { withModelFeatures, type NamedFeatures } from './matching.ts';
import { type VotingModel, variantOf } from './model.ts';
import { rawScores } from './predict.ts';
import { alphaOf } from './rounds.ts';
import type { WeakLearner } from './weak-learner.ts';

const VOTERS = ['adaboost', 'samme', 'custom'];

/**
 * Each row's margin, from −1 to 1. For SAMME, y f is the true class's lead over the best other class.
 *
 * @see spec/adaboost.md#margin
 */
export function margins(
  model: VotingModel,
  data: NamedFeatures & { targets: ArrayLike<Label> },
  learner?: WeakLearner<unknown>,
): number[] {
  if (!VOTERS.includes(model.algorithm)) {
    throw new ModelError(`this ${model.algorithm} model has no margins; AdaBoost and SAMME have`);
  }
  const totalAlpha = sum(model.rounds.map(alphaOf));
  const labels = classIndices(model, data.targets);
  const byRow = rawScores(model, withModelFeatures(model, data), learner);
  requireOnePerTarget('rows of features', byRow.length, labels.length);
  return byRow.map((scores, row) => {
    const label = labels[row];
    if (variantOf(model) === 'adaboost') return margin(signOf(label), scores[0], totalAlpha);
    const bestOther = largest(scores.filter((_, k) => k !== label));
    return margin(1, scores[label] - bestOther, totalAlpha);
  });
}
