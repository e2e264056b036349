// How far each departure of XGBoost and LightGBM reaches: docs/departures.md.
import { describe, expect, it } from 'vitest';
import { audit } from '../../../src/index.ts';
import { line, type Table } from '../../arbitraries/tables.ts';
import { boostSecondOrder, type Settings } from '../../definitions/second-order.ts';
import { corners, edited, moved } from '../models.ts';
import {
  departuresOf,
  expectDeparture,
  expectFaults,
  expectFirstFault,
  expectGaps,
  expectPass,
} from '../reports.ts';
import { example } from './examples.ts';

const LIMITS = { equation: 'second-order/limits', at: [1, 0, 0] };
const UNSPLIT = { equation: 'second-order/growing', at: [1, 0, 0] };
const NO_SPLIT = { choose: () => undefined };

function auditAfter(library: string, name: string, changes: Record<string, unknown>) {
  const { model, data } = example(library, name);
  return audit(edited(model, changes), data);
}

describe("XGBoost's", () => {
  const asXgboost = (data: Table, settings: Settings) =>
    audit({ ...boostSecondOrder(data, settings), library: 'xgboost' }, data);

  it('least-gain ends at a gain of 1e-6', () => {
    const withGain = (gain: number) =>
      asXgboost(line([-1, 1].map((y) => y * Math.sqrt(gain / 2))), NO_SPLIT);
    expectDeparture(withGain(0.99e-6), 'least-gain');
    expectFaults(withGain(1.01e-6), { ...UNSPLIT, expected: 1.01e-6 });
  });

  it('empty-child needs a min_child_weight of 0', () => {
    const report = auditAfter('xgboost', 'empty-child', {
      'parameters.growth.minChildWeight': 1e-30,
    });
    expect(report.findings.map(({ message }) => message)).toContain('a child has no rows');
  });

  it('empty-child gives that child no more than rounding', () => {
    const report = auditAfter('xgboost', 'empty-child', { 'rounds.0.trees.0.nodes.4.value': 10 });
    expectFirstFault(report, { equation: 'second-order/leaf', at: [1, 0, 4] });
  });

  it('late-pruning keeps no last split, and none of the histogram method', () => {
    // The three splits gain 7/3, 74/3 and 115/3.
    const gamma = auditAfter('xgboost', 'late-pruning', { 'parameters.growth.gamma': 30 });
    expectFaults(gamma, { ...LIMITS, at: [1, 0, 1], expected: 30, found: 74 / 3 });
    const method = auditAfter('xgboost', 'late-pruning', {
      'parameters.growth.method': 'histogram',
    });
    expectFaults(method, { ...LIMITS, expected: 10, found: 7 / 3 });
  });

  it('late-pruning needs a split below one child only', () => {
    // The root of 0 3 3 0 gains 3, and the split of its right child 6.
    const data = line([0, 3, 3, 0]);
    const model = boostSecondOrder(data, {
      choose: ([best], _, node) => (node % 2 === 0 && node < 3 ? best : undefined),
    });
    const report = audit(edited(model, { library: 'xgboost', 'parameters.growth.gamma': 4 }), data);
    expectDeparture(report, 'late-pruning', { ...LIMITS, expected: 4, found: 3 });
  });

  it('newton-start and padded-start explain no other start', () => {
    const fault = { equation: 'second-order/start', at: [] };
    expectFirstFault(auditAfter('xgboost', 'newton-start', { start: [1.001] }), fault);
    const { model, data } = example('xgboost', 'padded-start');
    expectFirstFault(audit(moved(model, 'start.1', 1e-3), data), { ...fault, at: [undefined, 1] });
  });

  it('newton-start needs XGBoost, which took it without scale_pos_weight before 3.0', () => {
    const { model, data } = example('xgboost', 'newton-start');
    const fault = { equation: 'second-order/start', at: [], expected: Math.log(3), found: 1 };
    const byRows = edited(model, { 'parameters.positiveWeight': undefined });
    expect(audit(byRows, { ...data, weights: [1, 3] }).verdict).toBe('departs');
    expectFaults(audit({ ...model, library: 'other', precision: 'float32' }, data), fault);
  });

  it('kept-weightless-rows allows the midpoints beside such a row, and no other threshold', () => {
    const at = (threshold: number) =>
      auditAfter('xgboost', 'kept-weightless-rows', {
        'rounds.0.trees.0.nodes.0.split.threshold': threshold,
      });
    expectPass(at(2));
    expectDeparture(at(0.5), 'kept-weightless-rows');
    expectFaults(at(3), { equation: 'cart/threshold', at: [1, 0, 0], expected: 2, found: 3 });
  });
});

describe("LightGBM's", () => {
  /** A stump on a bin for each value. The targets have the mean 0, so no start is added to its leaves. */
  function asLightgbm(data: Table, settings: Settings, changes = {}) {
    const bins = data.features[0].map(() => [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]);
    const model = boostSecondOrder(data, { bins, maxBin: 255, maxDepth: 1, ...settings });
    return audit(edited(model, { library: 'lightgbm', ...changes }), data);
  }

  describe('estimated-rows', () => {
    /** The stump that cuts after `count` present rows, under a least leaf of two rows. */
    function cutAfter(count: number, data: Table, missing = 'right', changes = {}) {
      const choose = (splits) =>
        splits.find(({ rule }) => rule.threshold === count - 0.5 && rule.missing === missing);
      return asLightgbm(data, { minSamplesLeaf: 2, choose }, changes);
    }
    /** Only the given row differs from the others, so parting it from them is the best split. */
    function withOutlier(row: number, weights: number[], x?: number[]) {
      const others = weights.reduce((sum, w) => sum + w) - weights[row];
      return line(
        weights.map((_, i) => (i === row ? others : -weights[row])),
        x,
        weights,
      );
    }

    it('counts a row of weight w as round(n w / W)', () => {
      // Of 4 rows, a weight of 2 in 5 makes 1.6, and a weight of 1.75 in 4.75 makes 1.47.
      expectDeparture(cutAfter(3, withOutlier(3, [1, 1, 1, 2])), 'estimated-rows');
      expectFaults(cutAfter(3, withOutlier(3, [1, 1, 1, 1.75])), {
        ...LIMITS,
        expected: 2,
        found: 1,
      });
    });

    it('adds up the right side, and gives the left the rest', () => {
      // The three light rows count as 1 each, which leaves 1 for the heavy one.
      expectFirstFault(cutAfter(1, withOutlier(0, [2, 1, 1, 1])), LIMITS);
    });

    it('rounds a bin as a whole', () => {
      // Two rows that count as 0.4 each make 1 together, and the last row makes 1 too.
      const weights = [2.2, 0.4, 0.4, 1];
      expectDeparture(cutAfter(1, withOutlier(0, weights, [0, 1, 1, 2])), 'estimated-rows');
      expectFaults(cutAfter(1, withOutlier(0, weights)), LIMITS);
    });

    it('takes either side where missing values go right', () => {
      const data = withOutlier(0, [2, 1, 1, 1], [0, 1, 2, NaN]);
      expectDeparture(cutAfter(1, data), 'estimated-rows');
    });

    it('takes the right side alone where they go left', () => {
      const x = [0, NaN, 1, 2];
      expectDeparture(cutAfter(2, withOutlier(3, [1, 1, 1, 2], x), 'left'), 'estimated-rows');
      expectFaults(cutAfter(2, withOutlier(3, [2.6, 0.2, 0.2, 1], x), 'left'), LIMITS);
    });

    it('may pass over a split that the true counts allow', () => {
      const unsplit = (weights: number[], x?: number[]) =>
        asLightgbm(
          line([-1 / weights[0], -1 / weights[1], 1 / weights[2], 1 / weights[3]], x, weights),
          { minSamplesLeaf: 2, ...NO_SPLIT },
        );
      expectFaults(unsplit([1, 1, 1, 1]), UNSPLIT);
      // The right side counts as 1, and then as 3.
      expectDeparture(unsplit([0.3, 2.4, 0.3, 1]), 'estimated-rows', UNSPLIT);
      expectDeparture(unsplit([0.5, 0.5, 2, 1]), 'estimated-rows', UNSPLIT);
      // The left side counts as 3 and the right as 2, and only a missing value brings in the left.
      expectFaults(unsplit([1.6, 0.8, 0.8, 0.8]), UNSPLIT);
      expectDeparture(unsplit([1.6, 0.8, 0.8, 0.8], [0, 1, 2, NaN]), 'estimated-rows');
    });

    it('cannot be worked out without the bins', () => {
      const report = cutAfter(3, withOutlier(3, [1, 1, 1, 1]), 'right', { bins: undefined });
      expectGaps(report, { names: 'bin edges' }, { names: /rows.*estimates/, at: [1, 0, 0] });
      expectGaps(asLightgbm(line([-1, 1]), NO_SPLIT, { bins: undefined }), { names: 'bin edges' });
    });
  });

  it('start comes from weights in float32, which shows in a leaf that takes no step', () => {
    const data = line([0, 1], [0, 1], [0.3, 1]);
    const leafOf = (weight: number) =>
      asLightgbm(
        data,
        { alpha: 9, ...NO_SPLIT },
        { start: [0], 'rounds.0.trees.0.nodes.0.value': 1 / (1 + weight) },
      );
    expect(leafOf(Math.fround(0.3)).verdict).toBe('pass');
    expectDeparture(leafOf(0.3), 'idle-tree');
  });

  it('abandoned-features hides no feature that offered a split above', () => {
    // The second feature now gains 1 at the root.
    const data = corners([-5.5, -4.5, 4.5, 5.5]);
    const report = asLightgbm(data, {}, { 'parameters.growth.maxDepth': 2 });
    expectFirstFault(report, { ...UNSPLIT, at: [1, 0, 1], expected: 0.5 });
  });

  it('abandoned-features explains a worse split', () => {
    const cube = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i >> 2, (i >> 1) & 1, i & 1]);
    const targets = cube
      .map((x) => x.map((bit) => 2 * bit - 1))
      .map(([a, b, c]) => 9 * a + 3 * a * b + c);
    const data = { features: cube, targets, weights: cube.map(() => 1) };
    const choose = (splits, _: number, node: number) =>
      splits.find(({ feature }) => feature === (node === 0 ? 0 : 2));
    const difference = {
      equation: 'second-order/best-split',
      at: [1, 0, 1],
      expected: 36,
      found: 4,
      count: 2,
    };
    expectDeparture(asLightgbm(data, { maxDepth: 2, choose }), 'abandoned-features', difference);
  });

  it('idle-end explains no end before a round that could split', () => {
    const end = { equation: 'second-order/end-of-the-fit', at: [2], expected: 2, found: 1 };
    const short = (changes = {}, settings = {}) =>
      asLightgbm(
        line([-1, 1]),
        { learningRate: 0.5, ...settings },
        { 'parameters.nEstimators': 2, ...changes },
      );
    // The next round would gain 0.5.
    expectFaults(short(), end);
    expectDeparture(short({}, { gamma: 0.6 }), 'idle-end', end);
    expectDeparture(short({ 'parameters.earlyStopping': true }, { gamma: 0.6 }), 'idle-end', end);
    expectFaults(short({ library: 'other' }, { gamma: 0.6 }), end);
    expectGaps(short({ bins: undefined }), { names: 'bin edges' }, { names: 'end' });
  });

  it('idle-end explains no round too many', () => {
    const report = asLightgbm(line([-1, 1]), { nEstimators: 2 }, { 'parameters.nEstimators': 1 });
    expectFaults(report, {
      equation: 'second-order/end-of-the-fit',
      at: [2],
      expected: 1,
      found: 2,
    });
  });

  it('idle-tree holds the start in round 1, and nothing later', () => {
    // The unweighted start is ln 2, and scale_pos_weight asks for a further step.
    const { model } = example('lightgbm', 'idle-tree');
    const leaves = (...values: number[]) => {
      const rounds = values.map((value) => ({ trees: [{ nodes: [{ value }] }] }));
      return audit(
        edited(model, { rounds, 'parameters.nEstimators': 2, 'parameters.unconfirmed': undefined }),
        line([0, 1, 1], [0, 0, 0]),
      );
    };
    expect(leaves(Math.LN2, 0).departures).toContainEqual(
      expect.objectContaining({ departure: 'idle-tree', count: 2 }),
    );
    expectFirstFault(leaves(Math.LN2 + 1e-5, 0), { equation: 'second-order/leaf', at: [1, 0, 0] });
    expectFaults(leaves(Math.LN2, Math.LN2), { equation: 'second-order/leaf', at: [2, 0, 0] });
  });

  it('estimated-rows explains no empty child', () => {
    const report = auditAfter('lightgbm', 'estimated-rows', {
      bins: undefined,
      'rounds.0.trees.0.nodes.0.split.threshold': 9,
    });
    expect(report.findings).toContainEqual(
      expect.objectContaining({ equation: LIMITS.equation, expected: 2, found: 0 }),
    );
  });

  it('idle-tree is not accepted from XGBoost', () => {
    const changes = { library: 'xgboost', 'parameters.init': 'given' };
    const report = auditAfter('lightgbm', 'idle-tree', changes);
    expectFaults(report, { equation: 'second-order/leaf', at: [1, 0, 0], expected: 0.1, found: 0 });
  });

  it('category-penalty adds cat_l2 and no other amount, and only for a split between categories', () => {
    const report = auditAfter('lightgbm', 'category-penalty', {
      'parameters.growth.categoryLambda': 9,
    });
    expectFirstFault(report, {
      equation: 'second-order/split-gain',
      at: [1, 0, 0],
      expected: 2,
      found: 4 / 7,
    });
    expect(departuresOf(report)).toEqual([]);
    const changes = { 'parameters.growth.lambda': 0, 'parameters.growth.categoryLambda': 1 };
    expectFaults(
      asLightgbm(line([-1, 1]), { lambda: 1 }, changes),
      { equation: 'second-order/split-gain', at: [1, 0, 0], expected: 2, found: 1 },
      { equation: 'second-order/leaf', at: [1, 0, 1], expected: -1, found: -0.5 },
      { equation: 'second-order/leaf', at: [1, 0, 2], expected: 1, found: 0.5 },
    );
  });
});
