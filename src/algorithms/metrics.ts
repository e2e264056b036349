import { weightedMean } from '../equations/statistics/weighted-mean.ts';
import type { LogLinkLoss } from '../losses/forms/log-link.ts';
import { over } from '../losses/loss.ts';
import { regressionLoss, type RegressionLoss } from '../losses/table.ts';
import { classesOf, classIndices } from '../model/classes.ts';
import { secondOrderRegressionLoss } from '../model/families/second-order.ts';
import { finiteNumber, requireOnePerTarget } from '../model/features.ts';
import { withModelFeatures } from '../model/matching.ts';
import type { Model } from '../model/model.ts';
import { lastStage, stages, type Stage } from '../model/predict.ts';
import type { LambdaMartModel } from '../model/ranking.ts';
import type { SecondOrderModel } from '../model/second-order.ts';
import { withLabels } from '../model/unnamed-classes.ts';
import { largest, magnitude, select, smallest, tabulate } from '../numerics/vector.ts';
import { requireTargetsInRange } from './gbdt/targets.ts';
import { meanNdcg, rankingSet } from './ranking/queries.ts';
import { relativeWeights, weightedRows, type Data } from './training-set.ts';

export interface ClassificationMetrics {
  rows: number;
  accuracy: number;
  /** The mean of −ln p(true class). As in scikit-learn, p is at least 2⁻⁵², so the mean is finite. */
  logLoss: number;
}

export interface RegressionMetrics {
  rows: number;
  /** As in scikit-learn, a constant target gives 1 if it is predicted exactly, and otherwise 0. */
  r2: number;
  rmse: number;
  mae: number;
  /** For a model with the log link, the mean deviance of its own loss. */
  deviance?: number;
}

export interface RankingMetrics {
  rows: number;
  queries: number;
  /** The model's k; null for whole queries. */
  ndcgAt: number | null;
  /** The mean NDCG@k of the queries. */
  ndcg: number;
}

export type Metrics = ClassificationMetrics | RegressionMetrics | RankingMetrics;

/** How well a model predicts some data. Every mean is weighted, and a row of weight 0 is left out. */
export function metrics(stored: Model, given: Data): Metrics {
  const [model, data] = [withLabels(stored, given.targets), withModelFeatures(stored, given)];
  const stage = lastStage(model, data);
  return measurer(model, data, stage.predictions.length)(stage);
}

/** The same after each round. */
export function* stagedMetrics(stored: Model, given: Data): Generator<Metrics, void> {
  const [model, data] = [withLabels(stored, given.targets), withModelFeatures(stored, given)];
  let measure: Measure | undefined;
  for (const stage of stages(model, data)) {
    measure ??= measurer(model, data, stage.predictions.length);
    yield measure(stage);
  }
}

/** The metrics of one stage. The data is checked and prepared once, for all stages. */
type Measure = (stage: Stage) => Metrics;

function measurer(model: Model, data: Data, rows: number): Measure {
  if ('group' in model) return rankingMeasure(model, data);
  requireOnePerTarget('rows of features', rows, data.targets.length);
  const weights = relativeWeights(data.weights ?? new Float64Array(rows).fill(1), rows);
  // A row without weight may have any target, even a missing one, so it borrows a valid one.
  const firstWeighted = weights.findIndex((weight) => weight > 0);
  const targets = Array.from(
    weights,
    (weight, row) => data.targets[weight > 0 ? row : firstWeighted],
  );
  const classes = classesOf(model);
  if (!classes) {
    const y = tabulate(rows, (row) => finiteNumber(targets[row], row, model.target));
    return regressionMeasure(model, y, weights, data.targetName ?? model.target);
  }
  const labels = classIndices({ classes, target: model.target }, targets);
  const mean = (term: (row: number) => number): number =>
    weightedMean(tabulate(rows, term), weights);
  return ({ predictions, probabilities }) => {
    const shares = probabilities as number[][];
    return {
      rows,
      accuracy: mean((row) => Number(predictions[row] === targets[row])),
      logLoss: mean((row) => -Math.log(Math.max(shares[row][labels[row]], Number.EPSILON))),
    };
  };
}

function regressionMeasure(
  model: Model,
  y: Float64Array,
  weights: Float64Array,
  column: string,
): Measure {
  const [loss, sourceRows] = [logLinkLossOf(model), weightedRows(weights)];
  if (loss) requireTargetsInRange(loss, { targets: select(y, sourceRows), sourceRows }, column);
  return ({ predictions, rawScores }) => {
    const errors = tabulate(y.length, (row) =>
      weights[row] > 0 ? y[row] - Number(predictions[row]) : 0,
    );
    const measures = { rows: y.length, ...regressionMetrics(y, errors, weights) };
    if (!loss) return measures;
    const losses = over(sourceRows, (row) => loss.equations.value(y[row], rawScores[row][0]));
    return { ...measures, deviance: 2 * weightedMean(losses, select(weights, sourceRows)) };
  };
}

function logLinkLossOf(model: Model): LogLinkLoss | undefined {
  const loss = regressionLossOf(model);
  return loss?.form === 'log-link' ? loss : undefined;
}

function regressionLossOf(model: Model): RegressionLoss | undefined {
  if (model.algorithm === 'gbdt-regressor') return regressionLoss(model.parameters);
  const isSecondOrder = model.algorithm === 'second-order' && !model.classes;
  return isSecondOrder ? secondOrderRegressionLoss(model) : undefined;
}

export function regressionMetrics(
  y: Float64Array,
  errors: Float64Array,
  weights: Float64Array,
): Omit<RegressionMetrics, 'rows'> {
  const centre = weightedMean(y, weights);
  const deviations = y.map((value) => value - centre);
  const rmse = rootMeanSquare(errors, weights);
  const ratio = rmse / rootMeanSquare(deviations, weights);
  const r2 = largest(y) === smallest(y) ? Number(rmse === 0) : 1 - ratio * ratio;
  return { r2, rmse, mae: weightedMean(errors.map(Math.abs), weights) };
}

function rankingMeasure(model: LambdaMartModel | SecondOrderModel, data: Data): Measure {
  const ranking = rankingSet({ groupName: model.group, targetName: model.target, ...data });
  const ndcgAt = model.algorithm === 'lambdamart' ? model.parameters.ndcgAt : null;
  return ({ predictions }) => {
    const scores = select(predictions as number[], ranking.set.sourceRows);
    const ndcg = meanNdcg(ranking, scores, ndcgAt);
    return { rows: data.targets.length, queries: ranking.queries.length, ndcgAt, ndcg };
  };
}

/** Scaled first, so that no square overflows or vanishes. */
function rootMeanSquare(values: Float64Array, weights: Float64Array): number {
  const scale = magnitude(values);
  if (scale === 0) return 0;
  const squares = values.map((value) => (value / scale) * (value / scale));
  return scale * Math.sqrt(weightedMean(squares, weights));
}
