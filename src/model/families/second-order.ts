import { treeImportance, type Decrease } from '../../equations/cart/importance.ts';
import { leafOf } from '../../equations/cart/tree-function.ts';
import { additiveModel } from '../../equations/gbdt/additive-model.ts';
import { sigmoid } from '../../equations/statistics/sigmoid.ts';
import { softmax } from '../../equations/statistics/softmax.ts';
import { regressionLoss, type RegressionLoss, type REGRESSION_LOSSES } from '../../losses/table.ts';
import { SECOND_ORDER_LIBRARIES } from '../../libraries/table.ts';
import { mapInPlace, type Columns } from '../../numerics/vector.ts';
import { ModelError } from '../errors.ts';
import { roundAll, roundedTo, type Precision } from '../precision.ts';
import { bothClasses, scoreByScore, type Scorer, type RoundRange } from '../scorers.ts';
import type { SecondOrderModel, SecondOrderRound, SecondOrderTree } from '../second-order.ts';
import type { ThresholdSplit } from '../tree.ts';
import type { Family } from './family.ts';

export const SECOND_ORDER: Family<SecondOrderModel> = {
  scorer: secondOrderScorer,
  trees() {
    throw new ModelError('the trees of a second-order model hold no impurities');
  },
  importances: (model) => treeImportance(storedGains(model), model.features.length),
};

/** Every tree: by round, and within a round by class. */
export function secondOrderTrees({ rounds }: SecondOrderModel): SecondOrderTree[] {
  return rounds.flatMap(({ trees }) => trees);
}

/** Every round that was trained, whether or not prediction uses it. */
export function trainedRounds({ rounds, unusedRounds = [] }: SecondOrderModel): SecondOrderRound[] {
  return [...rounds, ...unusedRounds];
}

export function thresholdSplits(trees: SecondOrderTree[]): ThresholdSplit[] {
  return trees
    .flatMap(({ nodes }) => nodes)
    .flatMap(({ split }) => (split?.kind === 'threshold' ? [split] : []));
}

function storedGains(model: SecondOrderModel): Decrease[] {
  return secondOrderTrees(model)
    .flatMap(({ nodes }) => nodes)
    .flatMap(({ split, gain }) => {
      if (!split) return [];
      if (gain === undefined)
        throw new ModelError('the model does not store the gains of its splits');
      return [{ feature: split.feature, decrease: gain }];
    });
}

/** @see spec/second-order.md#prediction */
function secondOrderScorer(model: SecondOrderModel, { from, to }: RoundRange): Scorer {
  const { start, classes } = model;
  const rounds = model.rounds.slice(from, to);
  const precision = scorePrecisionOf(model);
  const advance = scoreByScore((scores, k, columns) =>
    rounds.reduce(
      (before, { trees }) =>
        roundAll(precision, additiveModel(before, [trees[k].nodes], columns, 1)),
      roundAll(precision, scores),
    ),
  );
  if (!classes) {
    const { prediction } = secondOrderRegressionLoss(model);
    return { start, advance, prediction: ([f]) => prediction(f) };
  }
  const probabilities = start.length > 1 ? softmax : bothClasses(sigmoid);
  const { chooseClass } = SECOND_ORDER_LIBRARIES[model.library];
  const prediction: Scorer['prediction'] = (scores) =>
    classes[chooseClass(probabilities(scores).map((p) => roundedTo(precision, p)))];
  return { start, advance, prediction, probabilities };
}

/** The loss of a model without classes. */
export function secondOrderRegressionLoss({ parameters }: SecondOrderModel): RegressionLoss {
  const { loss = 'squared_error' } = parameters;
  return regressionLoss({ ...parameters, loss: loss as keyof typeof REGRESSION_LOSSES });
}

export function leafValue({ nodes }: SecondOrderTree, columns: Columns, row: number): number {
  return Number(nodes[leafOf(nodes, columns, row)].value);
}

/** The precision in which the model's library keeps a score after every tree. */
export function scorePrecisionOf({ library }: SecondOrderModel): Precision {
  return SECOND_ORDER_LIBRARIES[library].scorePrecision;
}

/**
 * The features as the model's trees see them.
 *
 * @see spec/second-order.md#prediction
 */
export function secondOrderColumns(model: SecondOrderModel, columns: Columns): Columns {
  const { featurePrecision } = SECOND_ORDER_LIBRARIES[model.library];
  return columns.map((column, feature) => {
    const precision = model.dataPrecision?.features?.[feature] ?? featurePrecision;
    return read(model, feature, roundAll(precision, column.slice()));
  });
}

/** Turns one feature's values into what the trees see, in place. */
function read(model: SecondOrderModel, feature: number, values: Float64Array): Float64Array {
  const { library, precision = 'double' } = model;
  const { readCode, zeroBand } = SECOND_ORDER_LIBRARIES[library];
  const missingValue = Number(model.missingValue);
  if (model.truncated?.includes(feature))
    return mapInPlace(values, (value) => readCode(value, missingValue));
  if (model.categorical?.includes(feature)) return values;
  for (let row = 0; row !== values.length; row++) {
    if (Math.abs(values[row]) <= zeroBand) values[row] = 0;
    if (values[row] === missingValue) values[row] = NaN;
  }
  return roundAll(precision, values);
}
