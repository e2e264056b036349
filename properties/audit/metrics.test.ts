// Each metric on a few rows, worked by hand from spec/evidence.md#metrics.
import { describe, expect, it } from 'vitest';
import { around, type Range } from '../../src/audit/range.ts';
import { historiesOn } from '../../src/audit/stopping/history.ts';
import type { Outputs } from '../../src/audit/stopping/metrics.ts';
import type { SecondOrderContext } from '../../src/audit/second-order/problem.ts';
import { PROFILES } from '../../src/libraries/profiles.ts';
import { probabilities } from '../../src/index.ts';
import { boostSecondOrder } from '../definitions/second-order.ts';

const METRICS = { ...PROFILES.xgboost.metrics, ...PROFILES.lightgbm.metrics };
const { log, sqrt } = Math;

/** A classifier's predictions are its probabilities of class 1. */
function outputs(targets: number[], predictions: number[], more = {}, error = 0): Outputs {
  const rows = {
    targets: Float64Array.from(targets),
    weights: Float64Array.from(targets, () => 1),
    scores: Float64Array.from(predictions),
    ...{ classCount: 0, rounding: 0, ...more },
  };
  const of = (row: number, k: number): Range =>
    around(rows.classCount > k + 1 ? 1 - predictions[row] : predictions[row], error);
  return { ...rows, of };
}

function expectRange(range: Range, ...expected: number[]): void {
  const [value, low = value, high = value] = expected.map((end) => expect.closeTo(end, 8));
  expect(range).toEqual({ value, low, high });
}

describe.each([
  ['xgboost', 'rmse', 0, 2],
  ['xgboost', 'rmsle', 0, log(5 / 3)],
  ['xgboost', 'mae', 0, 2],
  ['xgboost', 'mape', 0, 1],
  ['xgboost', 'poisson-nloglik', 0, 4 - 2 * log(4) + log(2)],
  ['xgboost', 'gamma-nloglik', 0, 0.5 + log(4)],
  ['xgboost', 'gamma-deviance', 0, 2 * log(2) - 1 - 2.5e-7],
  ['xgboost', 'tweedie-nloglik@', 1.5, 6],
  ['lightgbm', 'l2', 0, 4],
  ['lightgbm', 'rmse', 0, 2],
  ['lightgbm', 'l1', 0, 2],
  ['lightgbm', 'mape', 0, 1],
  ['lightgbm', 'huber@', 1, 1.5],
  ['lightgbm', 'quantile@', 0.9, 0.2],
  ['lightgbm', 'poisson', 0, 4 - 2 * log(4)],
  ['lightgbm', 'gamma', 0, 0.5 + log(4)],
  ['lightgbm', 'gamma_deviance', 0, 2 * (2 * log(2) - 1)],
  ['lightgbm', 'tweedie@', 1.5, 6],
] as const)('%s’s %s', (library, name, parameter, expected) => {
  it('has its value for the target 2 and the prediction 4', () => {
    const metric = PROFILES[library].metrics[name](parameter);
    expectRange(metric.on(outputs([2, 2], [4, 4])), expected);
  });
});

it('weighs rows, and takes a loss at both ends of its range and at the target', () => {
  const weights = Float64Array.of(1, 3);
  const range = METRICS.rmse(0).on(outputs([0, 0], [0.5, -3], { weights }, 1));
  expectRange(range, sqrt(6.8125), sqrt(3), sqrt(12.5625));
});

it('allows for the rounding of each term, and of the mean', () => {
  expectRange(METRICS.l1(0).on(outputs([0, 0], [2, 2], { rounding: 0.01 })), 2, 1.68, 2.32);
});

it.each(['logloss', 'mlogloss', 'binary_logloss', 'multi_logloss'])('%s has floors', (name) => {
  const on = (y: number, p: number, error = 0) =>
    METRICS[name](0).on(outputs([y], [p], { classCount: 2 }, error));
  expectRange(on(0, 0.75, 0.125), log(4), log(8 / 3), log(8));
  expectRange(on(1, 0), log(1e15), log(1e15), log(1e16));
});

it.each(['error', 'merror', 'binary_error', 'multi_error'])('%s leaves ties open', (name) => {
  const rows = outputs([1, 1, 1, 0], [0.9, 0.625, 0.375, 0.9], { classCount: 2 }, 0.125);
  expectRange(METRICS[name](0).on(rows), 0.5, 0.25, 0.75);
});

it.each(['xgboost', 'lightgbm'] as const)('%s’s AUC counts pairs', (library) => {
  const auc = PROFILES[library].metrics.auc(0);
  const more = { classCount: 2, weights: Float64Array.of(1, 1, 2, 1, 1) };
  const on = (error: number) =>
    auc.on(outputs([1, 0, 0, 1, 0], [0.5, 0.875, 0.125, 0.75, 0.5], more, error));
  expect(auc.isMaximised).toBe(true);
  expectRange(on(0.06), 5.5 / 8);
  expectRange(on(0.0625), 5.5 / 8, 5.5 / 8, 6.5 / 8);
  expectRange(on(0.125), 5.5 / 8, 4.5 / 8, 6.5 / 8);
});

it('takes the precision after a tie, or its mean across the tie', () => {
  // From the highest score down: a positive row, a negative one, and then one of each.
  const rows = (error: number) =>
    outputs([1, 0, 0, 1], [0.25, 0.625, 0.25, 0.875], { classCount: 2 }, error);
  expectRange(METRICS.average_precision(0).on(rows(0)), (1 + 1 / 2) / 2);
  expectRange(METRICS.average_precision(0).on(rows(0.125)), 3 / 4, 1 / 2, 3 / 4);
  expectRange(METRICS.aucpr(0).on(rows(0)), (1 + 1 / 2) / 2);
  // After a negative row, the precision s / (1 + s) has the mean 1 − ln 2.
  expectRange(METRICS.aucpr(0).on(rows(0.125)), 3 / 4, (1 - log(2) + 1 / 2) / 2, 3 / 4);
  // After two positive rows, (2 + s) / (2 + 3s) has the mean 1/3 + 4/9 ln(5/2).
  const tie = outputs([1, 1, 0], [0.75, 0.5, 0.5], {
    classCount: 2,
    weights: Float64Array.of(2, 1, 2),
  });
  expectRange(METRICS.aucpr(0).on(tie), (2 + 1 / 3 + (4 / 9) * log(5 / 2)) / 3);
});

it.each([0, 1])('has no area where every row is of class %i', (y) => {
  const rows = outputs([y, y], [0.25, 0.75], { classCount: 2 });
  expect(METRICS.average_precision(0).on(rows).value).toBeNaN();
});

it.each([2, 3])('follows %i classes round by round, without class weights', (classCount) => {
  const targets = [0, 1, 1, classCount - 1];
  const table = { features: [[0], [1], [2], [3]], targets, weights: [1, 1, 1, 1] };
  const model = boostSecondOrder(table, { classCount, nEstimators: 2, minChildWeight: 0 });
  const context = { model: { ...model, classWeights: 'balanced' }, profile: PROFILES.xgboost };
  const [history] = historiesOn(table, [METRICS.logloss(0)], context as SecondOrderContext);
  const own = probabilities(model, table.features).map((shares, row) => shares[targets[row]]);
  expect(history).toHaveLength(2);
  const { value, low, high } = history[1];
  expect(value).toBeCloseTo(-log(own.reduce((a, b) => a * b)) / 4, 12);
  expect(high - low).toBeGreaterThan(1e-6);
  expect(high - low).toBeLessThan(1e-5);
});
