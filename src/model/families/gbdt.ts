import { additiveModel } from '../../equations/gbdt/additive-model.ts';
import { pooledImportance } from '../../equations/gbdt/importance.ts';
import { FIRST_ORDER_LIBRARIES } from '../../libraries/table.ts';
import { classificationLoss, regressionLoss } from '../../losses/table.ts';
import type { Label, ModelHeader } from '../header.ts';
import type { GbdtClassifierModel, GbdtModel } from '../model.ts';
import type { LambdaMartModel } from '../ranking.ts';
import type { AdditiveTrees } from '../rounds.ts';
import { bothClasses, scoreByScore, type Scorer, type RoundRange } from '../scorers.ts';
import type { RegressionTree } from '../tree.ts';
import { decreases, type Family } from './family.ts';

export const BOOSTED_TREES: Omit<Family<ModelHeader & AdditiveTrees>, 'scorer'> = {
  trees: treesByRound,
  importances: (model) =>
    pooledImportance(treesByRound(model).map(decreases), model.features.length),
};

export const GBDT: Family<GbdtModel | LambdaMartModel> = { ...BOOSTED_TREES, scorer: gbdtScorer };

function treesByRound({ rounds }: AdditiveTrees): RegressionTree[] {
  return rounds.flatMap(({ trees }) => trees);
}

function gbdtScorer(model: GbdtModel | LambdaMartModel, { from, to }: RoundRange): Scorer {
  const { start, parameters } = model;
  const rounds = model.rounds.slice(from, to);
  const advance = scoreByScore((scores, k, columns) => {
    const trees = rounds.map((round) => round.trees[k].nodes);
    return additiveModel(scores, trees, columns, parameters.learningRate);
  });
  if (model.algorithm === 'lambdamart') return { start, advance, prediction: ([f]) => f };
  if (model.algorithm === 'gbdt-regressor') {
    const { prediction } = regressionLoss(model.parameters);
    return { start, advance, prediction: ([f]) => prediction(f) };
  }
  const probabilities = gbdtProbabilities(model);
  const { chooseClass, classOfScore } = FIRST_ORDER_LIBRARIES[model.library];
  const classOf = (scores: number[]): number =>
    classOfScore && start.length === 1
      ? classOfScore(scores[0])
      : chooseClass(probabilities(scores));
  const prediction = (scores: number[]): Label => model.classes[classOf(scores)];
  return { start, advance, prediction, probabilities };
}

function gbdtProbabilities(model: GbdtClassifierModel): (scores: number[]) => number[] {
  const loss = classificationLoss(model);
  return loss.form === 'multinomial' ? loss.probabilities : bothClasses(loss.equations.probability);
}
