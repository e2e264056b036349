// The edges of spec/evidence.md#early-stopping and spec/scikit-learn.md#stall.
import { describe, expect, it } from 'vitest';
import { AuditLog } from '../../src/audit/log.ts';
import { OWN_PROFILE, summaryOf } from '../../src/audit/profile.ts';
import { around, type Range } from '../../src/audit/range.ts';
import { AUC } from '../../src/audit/stopping/areas.ts';
import { historiesOn } from '../../src/audit/stopping/history.ts';
import { ERROR_RATE, tweedieTerms, type Metric } from '../../src/audit/stopping/metrics.ts';
import { possibleBests } from '../../src/audit/stopping/rule.ts';
import { checkStop } from '../../src/audit/stopping/stop.ts';
import { audit } from '../../src/index.ts';
import { line } from '../arbitraries/tables.ts';
import { expectClose } from '../assertions.ts';
import { boostSecondOrder, type Settings } from '../definitions/second-order.ts';
import { expectFaults, expectGaps, expectPass } from './reports.ts';

const table = { ...line([-16, -16, 16, 16]), weights: [1, 1, 1, 1] };

/** Each round halves the residuals, so the mean loss goes 128, 32, 8, 2. */
const halving = (nEstimators: number, settings: Settings = {}) =>
  boostSecondOrder(table, { nEstimators, learningRate: 0.5, lambda: 0, maxDepth: 1, ...settings });

describe('a stall', () => {
  function stalled(rounds: number, rule: object, parameters = {}) {
    const model = halving(rounds);
    const stall = { nIterNoChange: 1, scoring: 'loss', validationFraction: null, ...rule };
    Object.assign(model.parameters, { nEstimators: 9, stall, ...parameters });
    return audit(model, table);
  }
  const fault = { equation: 'scikit-learn/stall', at: [3], rows: 4 };
  const early = { ...fault, names: 'not stalled', expected: /more/, found: 2 };
  const late = { ...fault, names: 'stalled in round 2', expected: 2, found: 3 };

  it('may end the fit or not, within 1e-10 of the losses', () => {
    // Round 2 gains 24, from a loss of 32.
    expectPass(stalled(2, { tol: 24 - 3e-9 }));
    expectFaults(stalled(2, { tol: 24 - 3.4e-9 }), early);
    expectPass(stalled(3, { tol: 24 + 3e-9 }));
    expectFaults(stalled(3, { tol: 24 + 3.4e-9 }), late);
  });

  it('needs nIterNoChange rounds, of which none gains enough', () => {
    expectPass(stalled(2, { nIterNoChange: 2, tol: 121 }));
    expectFaults(stalled(2, { nIterNoChange: 2, tol: 119 }), early);
    expectFaults(stalled(2, { nIterNoChange: 3, tol: 1000 }), early);
  });

  it('ends even a fit that goes on to use all its rounds', () => {
    expectFaults(stalled(3, { tol: 25 }, { nEstimators: 3 }), late);
  });

  it('is unchecked without the rows that were held out', () => {
    const { findings, unchecked } = stalled(2, { tol: 25, validationFraction: 0.5 });
    expect(findings).toEqual([]);
    expect(unchecked).toContainEqual(expect.objectContaining({ what: 'the early stop' }));
  });
});

describe('an early stop', () => {
  /** A metric with these values after each round, give or take 0.1. */
  function scripted(values: number[], more = {}): Metric {
    let calls = 0;
    return { on: () => around(values[calls++ % values.length], 0.1), ...more };
  }

  function stopped(metrics: object, stop: object, model = halving(3), departures = []) {
    const log = new AuditLog();
    model.parameters.nEstimators = 9;
    const profile = { ...OWN_PROFILE, metrics, departures };
    const context = { model, profile, log, validation: [table], problem: { set: table } };
    const rule = { watched: [{ metric: 'm', score: 2 }], bestRound: 2, patience: 1, minDelta: 0 };
    checkStop({ ...rule, ...stop }, context as never);
    return log.report(summaryOf(OWN_PROFILE));
  }
  const fault = { equation: 'evidence/early-stopping', at: [3] };
  const FALLING = { m: () => scripted([3, 2, 1]) };

  it('takes the highest round of a metric that is maximised', () => {
    const under = (...values: number[]) =>
      stopped({ m: () => scripted(values, { isMaximised: true }) }, {});
    expectPass(under(1, 2, 1));
    expectPass(under(1, 2, 2.19));
    expectFaults(under(1, 2, 2.21), { ...fault, expected: /^round 3 as the best of 3 or more$/ });
  });

  it('is unchecked if it took the worst round for the best', () => {
    expectGaps(stopped({ m: () => scripted([1, 2, 1]) }, {}), { names: /maximize/ });
    const elsewhere = { watched: [{ metric: 'm', score: 1 }] };
    expectFaults(stopped({ m: () => scripted([1, 2, 1]) }, elsewhere), { ...fault, at: [2] });
  });

  it('gives a metric the parameter in its name', () => {
    const metrics = { 'm@': (parameter: number) => scripted([9, parameter, 9]) };
    expectPass(stopped(metrics, { watched: [{ metric: 'm@1.5', score: 1.5 }] }));
  });

  it('may follow from one metric, though another cannot be computed', () => {
    const watched = [{ metric: 'own' }, { metric: 'm', score: 2 }];
    const metrics = { m: () => scripted([3, 2, 3]) };
    expect(stopped(metrics, { watched, patience: undefined })).toMatchObject({ verdict: 'pass' });
    expectGaps(stopped(metrics, { watched }), { names: /stop sooner.*"own"/ });
    expectGaps(stopped(FALLING, { watched }), { names: /know the metric "own"/ });
  });

  it('is not judged by a metric that fails in some round', () => {
    expectGaps(stopped({ m: () => scripted([3, 2, NaN]) }, {}), { names: /compute "m"/ });
  });

  it('is judged only if every watched metric has its score', () => {
    const watched = [2, 7].map((score) => ({ metric: 'm', score }));
    expectGaps(stopped(FALLING, { watched }), { names: /"m" is 2 after round 2.*records 7/ });
  });

  it('is excused by no minDelta if an earlier round is better', () => {
    const report = stopped({ m: () => scripted([1, 2, 3]) }, { minDelta: undefined });
    expectFaults(report, { ...fault, at: [2], expected: /^round 1 as the best of 2$/ });
  });

  it('is excused by an unrecorded minDelta if any metric has its score at the best round', () => {
    const metrics = { ...FALLING, rising: () => scripted([1, 2, 3]) };
    const under = (...watched: object[]) => stopped(metrics, { watched, minDelta: undefined });
    const both = ['rising', 'm'].map((metric) => ({ metric, score: 2 }));
    expectGaps(under(...both), { names: /least improvement/ });
    expectFaults(under({ metric: 'm', score: 1 }), fault);
  });

  it('is excused by idle rounds only if some round may have been idle', () => {
    const departures = [{}, { endsWhenIdle: true }];
    const under = (growth: object, stumps = 0) => {
      const model = halving(3);
      const deep = boostSecondOrder({ ...table, targets: [0, 2, 10, 14] }, { lambda: 0 });
      model.rounds.fill(deep.rounds[0], stumps);
      Object.assign(model.parameters.growth, growth);
      return stopped(FALLING, {}, model, departures);
    };
    expectFaults(under({}), fault);
    for (const report of [under({ gamma: 1 }), under({ alpha: 1 }), under({}, 1)])
      expectGaps(report, { names: /without a split/ });
  });

  it('counts no exact tie as an improvement', () => {
    expect(possibleBests([around(1), around(1)], {})).toEqual([1]);
  });
});

describe('the outputs that a metric sees', () => {
  function afterRoundOne(model: object, rows: object, profile = {}): Range {
    const rounding = { scores: 0.001 };
    const context = { model, profile: { ...OWN_PROFILE, rounding, ...profile } };
    const lastRow: Metric = { on: (outputs) => outputs.of(3, 1) };
    return historiesOn(rows as never, [lastRow], context as never)[0][0];
  }

  it('allow for each rounding of the largest score, and four of a prediction', () => {
    const within = (drift: number) => ({
      ...{ value: 8, low: (8 - drift) * 0.996, high: (8 + drift) * 1.004 },
    });
    expectClose(afterRoundOne(halving(1), table), within(7 * 0.008));
    expectClose(afterRoundOne(halving(1), table, { scoreRoundings: () => 1 }), within(3 * 0.008));
  });

  it('allow for scores of at least 1, and four roundings of a probability', () => {
    // The leaves are ±2, and the rate is a quarter.
    const labels = { ...table, targets: [0, 0, 1, 1] };
    const settings = { classCount: 2, lambda: 0, minChildWeight: 0, learningRate: 0.25 };
    const range = afterRoundOne(boostSecondOrder(labels, settings), labels);
    expectClose(range, around(1 / (1 + Math.exp(-0.5)), 0.007 + 0.004));
  });

  it('are means under the log link', () => {
    // The mean starts at 2. Leaves of ln 2 double it.
    const counts = { ...table, targets: [1, 1, 3, 3] };
    const model = boostSecondOrder(counts, { power: 1 });
    for (const node of model.rounds[0].trees[0].nodes) if (!node.split) node.value = Math.LN2;
    expectClose(afterRoundOne(model, counts).value, 4);
  });

  it('have one probability for each of three classes', () => {
    const labels = { ...table, targets: [0, 1, 2, 2] };
    const context = { model: boostSecondOrder(labels, { classCount: 3 }), profile: OWN_PROFILE };
    const classCount: Metric = { on: (outputs) => around(outputs.classCount) };
    expect(historiesOn(labels, [classCount], context as never)).toEqual([[around(3)]]);
  });

  it('give an AUC for two classes alone, within eight roundings', () => {
    const [scores, weights] = [Float64Array.of(0, 1), Float64Array.of(1, 1)];
    const rows = { scores, weights, targets: scores, rounding: 0.01 };
    const on = (classCount: number) => AUC.on({ ...rows, of: (row) => around(row), classCount });
    expectClose(on(2), around(1, 0.08));
    expect(on(3).value).toBeNaN();
  });
});

describe('a metric', () => {
  const vector = (...values: number[]): Float64Array => Float64Array.from(values);

  it('counts an error if any other class is more probable', () => {
    const on = (...shares: number[]) => {
      const row = { targets: vector(0), weights: vector(1), scores: vector(0), rounding: 0 };
      return ERROR_RATE.on({ ...row, classCount: 3, of: (_, k) => around(shares[k]) });
    };
    expect([on(0.3, 0.6, 0.1), on(0.6, 0.3, 0.1)]).toEqual([around(1), around(0)]);
    expect(on(0.4, 0.4, 0.2)).toEqual({ value: 0, low: 0, high: 1 });
  });

  it('weighs the positive rows of an AUC', () => {
    const rows = { targets: vector(1, 0, 1), weights: vector(1, 1, 3), scores: vector(0, 1, 2) };
    const range = AUC.on({ ...rows, classCount: 2, rounding: 0, of: (row) => around(row) });
    expect(range).toEqual(around(3 / 4));
  });

  it('has Tweedie’s two terms', () => {
    expectClose(tweedieTerms(1.5)(2, 16), [4 / 0.5, 2 / 4 / 0.5]);
  });
});
