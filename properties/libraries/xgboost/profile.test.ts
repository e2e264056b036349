// What an audit knows of XGBoost, from spec/second-order.md, spec/evidence.md and docs/departures.md.
import { describe, expect, it } from 'vitest';
import { roundingOf, scoreRoundingsOf } from '../../../src/audit/profile.ts';
import { XGBOOST } from '../../../src/libraries/xgboost/prediction.ts';
import { XGBOOST_PROFILE as PROFILE } from '../../../src/libraries/xgboost/profile.ts';
import { expectDepartures, metricOf } from '../departures.ts';
import { rootOf } from '../nodes.ts';

const named = (name: string) => PROFILE.departures.find(({ id }) => id === name);

it('holds all but its sums in float32', () => {
  const [features, arithmetic, targets] = Array(3).fill('float32');
  expect(PROFILE).toMatchObject({ library: 'xgboost', features, arithmetic, targets });
  expect(XGBOOST.scorePrecision).toBe('float32');
  expect(roundingOf(PROFILE)).toEqual({
    ...{ values: 2 ** -24, scores: 2 ** -24, sums: 2 ** -53 },
    ...{ printed: 0, ties: 0, padding: 1e-16 },
  });
});

it('cuts midway between values, and shares its bins out by weight', () => {
  expect([PROFILE.hasMidpoints, PROFILE.binsShare]).toEqual([true, 'weight']);
});

it('has the scores of the replay, unless its start passes through a logarithm', () => {
  const roundings = (form: string) => scoreRoundingsOf(PROFILE, { objective: { form }, round: 5 });
  expect(['residual', 'two-class'].map(roundings)).toEqual([0, 2]);
});

it('has the departures of its page', () => {
  expectDepartures(PROFILE, {
    'doubled-curvature': 'by 2',
    'padded-start': '1e-6',
    'newton-start': 'Newton step',
    'least-gain': '1e-6',
    'light-root': 'min_child_weight',
    'empty-child': 'no rows',
    'one-hot-categories': 'one against the rest',
    'penalised-category-order': 'penalised values',
    'late-pruning': 'gamma',
    'kept-weightless-rows': 'weight 0',
    'poisson-curvature': 'f + 0.7',
  });
});

it('doubles the second derivative only under three classes or more', () => {
  const factors = [[0], [0, 0, 0]].map((start) =>
    named('doubled-curvature').curvatureFactor({ start }),
  );
  expect(factors).toEqual([undefined, 2]);
});

it('shifts the Poisson second derivative only if the model says by how much', () => {
  const factors = [undefined, {}, { curvatureShift: 0.7 }].map((growth) =>
    named('poisson-curvature').curvatureFactor({ parameters: { growth } }),
  );
  expect(factors).toEqual([undefined, undefined, Math.exp(0.7)]);
});

it.each(['one-hot-categories', 'penalised-category-order'])(
  '%s says nothing of a model that does not record its search',
  (id) => {
    expect(named(id).atSecondOrderNode(rootOf([{ x: 0 }, { x: 1 }]))).toEqual({});
  },
);

describe('known bugs', () => {
  const [shares, penalty] = PROFILE.bugs;

  it('have a cause, a first release, and any release that mends them', () => {
    expect(
      PROFILE.bugs.map(({ summary, versions, releases }) => [summary, versions, releases]),
    ).toEqual([
      [expect.stringContaining('share'), 'XGBoost 3.1', ['3.1', '3.2']],
      [expect.stringContaining('reg_alpha'), 'XGBoost 1.3 to 3.3', ['1.3', '3.4']],
      [expect.stringContaining('wrong child'), 'XGBoost 1.4 and later', ['1.4']],
    ]);
  });

  it('start each of several classes at its share of the weight', () => {
    const set = { targets: [0, 1, 2, 2], weights: [1, 4, 1, 2] };
    const { bestStart } = shares.inSecondOrder({ start: [0, 0, 0] });
    expect(bestStart({ set })).toEqual([1 / 8, 4 / 8, 3 / 8]);
    expect(shares.inSecondOrder({ start: [0] })).toBeUndefined();
  });

  it('leave out the L1 penalty only where values are clipped too', () => {
    const under = (growth) => penalty.inSecondOrder({ parameters: { growth } });
    for (const growth of [
      undefined,
      { alpha: 1, maxDeltaStep: null },
      { alpha: 0, maxDeltaStep: 2 },
    ]) {
      expect(under(growth)).toBeUndefined();
    }
    // G = 10, H = 1 and λ = 1 give c = −2, and −2 G c − (H + λ) c² = 32.
    expect(under({ alpha: 1, maxDeltaStep: 2 }).leafScore(10, 1, 1, 1, 2)).toBe(32);
  });
});

it.each([
  ['rmse', 1, 4, 3],
  ['rmsle', 0, Math.E - 1, 1],
  ['mae', 4, 1, 3],
  ['mape', 0.5, 1, 1],
  ['poisson-nloglik', 0, 1, 1],
  ['gamma-nloglik', 1e-6, 0, 1 + Math.log(1e-6)],
  ['gamma-deviance', 1e-6, 0, 2 * (1 - Math.LN2)],
  ['tweedie-nloglik@', 0, 9, 6],
])('%s of the target %s and the prediction %s is %s', (name, y, f, expected) => {
  expect(metricOf(PROFILE.metrics[name](1.5), y, f)).toBeCloseTo(expected, 9);
});

it('measures a row whose class has the probability ¼, and maximises the AUC', () => {
  const of = (name: string) => metricOf(PROFILE.metrics[name](0), 1, 0.25, 2);
  expect(['logloss', 'mlogloss', 'error', 'merror'].map(of)).toEqual([
    Math.log(4),
    Math.log(4),
    1,
    1,
  ]);
  expect(PROFILE.metrics.auc(0).isMaximised).toBe(true);
});
