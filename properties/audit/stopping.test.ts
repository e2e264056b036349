// Early stopping, on a model whose score after each round is written out by hand.
import { describe, expect, it } from 'vitest';
import type { Data } from '../../src/algorithms/training-set.ts';
import { around } from '../../src/audit/range.ts';
import { possibleBests } from '../../src/audit/stopping/rule.ts';
import type { AuditReport } from '../../src/audit/verdict.ts';
import { audit } from '../../src/index.ts';
import { inTrainingBins } from '../../src/libraries/xgboost/validation-bins.ts';
import type { EarlyStop } from '../../src/model/early-stop.ts';
import type { SecondOrderModel } from '../../src/model/second-order.ts';
import { boostSecondOrder } from '../definitions/second-order.ts';
import { expectFaults, expectGaps, expectPass } from './reports.ts';

const table = {
  features: [[0], [1], [2], [3]],
  targets: [-16, -16, 16, 16],
  weights: [1, 1, 1, 1],
};

/** After round 1, 2, 3, 4 the model predicts 8, 12, 14, 15 here. */
const at = (target: number): Data => ({ features: [[3]], targets: [target] });

/** Its absolute errors are 4.5, 0.5, 1.5 and 2.5. */
const rows = at(12.5);

const RULE = { watched: [{ metric: 'mae', score: 0.5 }], bestRound: 2, patience: 2, minDelta: 0 };

function stopped(trained: number, stop: Partial<EarlyStop> = {}): SecondOrderModel {
  const settings = { nEstimators: trained, learningRate: 0.5, lambda: 0, maxDepth: 1 };
  const model = boostSecondOrder(table, settings);
  const whole = { ...RULE, ...stop };
  return {
    ...model,
    library: 'xgboost',
    parameters: { ...model.parameters, nEstimators: 9, earlyStopping: true, stop: whole },
  };
}

const report = (model: SecondOrderModel, validation: Data | Data[] = rows): AuditReport =>
  audit(model, table, { validation });

const fault = (round: number, expected: RegExp, found: RegExp) => ({
  ...{ equation: 'evidence/early-stopping', at: [round], names: /"mae" is .* records/ },
  ...{ expected, found, rows: 4 },
});

describe('the rule', () => {
  const bests = (losses: number[], rule = {}, error = 0): number[] =>
    possibleBests(
      losses.map((loss) => around(loss, error)),
      rule,
    );

  it('takes the first of equal rounds, and only an improvement of more than minDelta', () => {
    expect(bests([3, 1, 1, 2])).toEqual([2]);
    expect(bests([3, 2, 1.5], { minDelta: 1 })).toEqual([3]);
    expect(bests([3, 1, 0], { minDelta: 1 })).toEqual([2]);
  });

  it('ends once the patience has run out', () => {
    expect(bests([1, 2, 2, 0], { patience: 3 })).toEqual([4]);
    expect(bests([1, 2, 2, 0], { patience: 2 })).toEqual([]);
  });

  it('follows both answers to a near tie', () => {
    expect(bests([3, 1, 1.19], {}, 0.1)).toEqual([2, 3]);
    expect(bests([3, 1, 0.81], {}, 0.1)).toEqual([2, 3]);
    expect(bests([3, 1, 1.21], {}, 0.1)).toEqual([2]);
    expect(bests([3, 1, 0.79], {}, 0.1)).toEqual([3]);
  });
});

it('takes a value beyond the training rows for the last of them, as XGBoost’s bins do', () => {
  const columns = (...lists) => lists.map((list) => Float64Array.from(list));
  const growth = { categoryScan: { numbered: [[], [], [9, 7, 8]] } };
  const model = { categorical: [1, 2], parameters: { growth } } as SecondOrderModel;
  const training = columns([1, NaN, 3], [0, 1, 1], [7, 9, 9]);
  expect(inTrainingBins(columns([0, 4, NaN], [2, 0, NaN], [8, 9, NaN]), training, model)).toEqual(
    columns([0, 3, NaN], [1, 0, NaN], [7, 9, NaN]),
  );
});

describe('a stop that follows the rule', () => {
  it('passes with nothing declared, if the later trees are there', () => {
    const model = stopped(4);
    const cut = { ...model, rounds: model.rounds.slice(0, 2), unusedRounds: model.rounds.slice(2) };
    for (const one of [model, cut]) {
      expectPass(report(one, [table, rows]));
      expect(report(one).declared).toBeUndefined();
    }
  });

  it.each([
    [stopped(2), /discarded/],
    [stopped(3, { patience: undefined }), /patience/],
    [stopped(2, { watched: [{ metric: 'mae' }] }), /discarded/],
  ])('is declared, if the model cannot show all of it', (model, why) => {
    expectPass(report(model));
    expect(report(model).declared).toEqual([
      { what: 'the stop after round 2', why: expect.stringMatching(why) },
    ]);
  });

  it('may run out of rounds first', () => {
    const model = stopped(3);
    model.parameters.nEstimators = 3;
    expectPass(report(model));
  });

  it('counts only improvements beyond minDelta', () => {
    const watched = [{ metric: 'mae', score: 4 }];
    expectPass(report(stopped(4, { watched, minDelta: 3.5 }), at(16)));
  });
});

describe('a stop that breaks the rule', () => {
  it('fails for another best round', () => {
    expectFaults(report(stopped(3, { bestRound: 3 })), fault(3, /2 .* of 3 or more/, /3 .* of 3/));
    const model = stopped(4);
    const cut = { ...model, rounds: model.rounds.slice(0, 1), unusedRounds: model.rounds.slice(1) };
    expectFaults(report(cut, [table, rows]), fault(2, /2 .* of 4$/, /1 .* of 4/));
  });

  it('fails for ending too soon or too late', () => {
    expectFaults(report(stopped(3)), fault(3, /of 3 or more/, /of 3/));
    expectFaults(report(stopped(5)), fault(3, /of 4$/, /of 5/));
  });

  it('fails if another watched metric ran out of patience sooner', () => {
    const watched = [1, 2.5].map((score) => ({ metric: 'mae', score }));
    const model = stopped(4, { watched, bestRound: 4, patience: 1 });
    expectFaults(report(model, [at(16), rows]), fault(3, /2 .* of 3$/, /4 .* of 4/));
    expectGaps(report(model, at(16)), { names: /stop sooner.*"mae"/ });
    expectPass(report(stopped(4, { watched, bestRound: 4, patience: undefined }), at(16)));
  });
});

describe('a stop is unchecked', () => {
  it.each([
    [stopped(4), [], /give the validation rows/],
    [stopped(4), at(9), /early stop.*their weights.*"mae" is 3 after round 2.*records 0.5/],
    [stopped(3, { bestRound: 3, watched: [{ metric: 'mae' }] }), rows, /no score/],
    [stopped(4, { watched: [{ metric: 'auc' }] }), rows, /compute "auc" for this model/],
    [stopped(4, { watched: [] }), rows, /not record its metric/],
    ...['own', 'constructor', 'mae@2'].map(
      (metric) =>
        [stopped(4, { watched: [{ metric }] }), rows, `know the metric "${metric}"`] as const,
    ),
    [stopped(4, { watched: [{ metric: 'mae', score: 4 }], minDelta: undefined }), at(16), /least/],
  ] as [SecondOrderModel, Data, RegExp][])('for a reason that it names', (model, given, names) => {
    expectGaps(report(model, given), { names });
  });

  it('in a continued fit', () => {
    const model = stopped(5);
    model.parameters.uncertainRounds = 1;
    expectGaps(report(model), { names: /earlier model/ });
  });

  it('where the library may have dropped idle rounds', () => {
    const model = stopped(3, { bestRound: 3, watched: [{ metric: 'l1', score: 0.5 }] });
    expectGaps(report({ ...model, library: 'lightgbm' }), { names: /without a split/ });
  });
});

it('names the validation rows in an error about them', () => {
  expect(() => report(stopped(4), at(NaN))).toThrow(/validation rows/);
  expect(() => report(stopped(4), { ...rows, offsets: [1] })).toThrow(/offsets/);
});
