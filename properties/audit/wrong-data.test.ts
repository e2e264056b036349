import { describe, expect, it } from 'vitest';
import { bagCount } from '../../src/audit/causes/row-count.ts';
import { WRONG_DRAW, wrongDataHint } from '../../src/audit/wrong-data.ts';
import { audit, fit } from '../../src/index.ts';
import { treesOf } from '../../src/model/predict.ts';
import { pick } from '../arbitraries/tables.ts';
import { boostSecondOrder } from '../definitions/second-order.ts';

const ROWS = [...Array(24).keys()];
const NUMBERS = {
  features: ROWS.map((row) => [row, (7 * row) % 24]),
  targets: ROWS.map((row) => 10 * Math.floor(row / 8) + ((5 * row) % 7)),
  weights: ROWS.map(() => 1),
};
const TWO = { ...NUMBERS, targets: ROWS.map((row) => Number(row > 9 !== (row % 8 === 3))) };
const FEW = { nEstimators: 3, maxDepth: 2 };
const secondOrder = (settings) => (data) =>
  boostSecondOrder(data, { ...FEW, learningRate: 0.5, lambda: 1, ...settings });

const FITS = [
  ['a tree', NUMBERS, (data) => fit('tree-regressor', data, { maxDepth: 2 })],
  ['a tree of classes', TWO, (data) => fit('tree-classifier', data, { maxDepth: 2 })],
  ['AdaBoost', TWO, (data) => fit('adaboost', data, { nEstimators: 3 })],
  ['squared loss', NUMBERS, (data) => fit('gbdt-regressor', data, FEW)],
  ['subsampling', NUMBERS, (data) => fit('gbdt-regressor', data, { ...FEW, subsample: 0.8 })],
  ['log loss', TWO, (data) => fit('gbdt-classifier', data, FEW)],
  ['second-order squared loss', NUMBERS, secondOrder({})],
  ['second-order log loss', TWO, secondOrder({ classCount: 2 })],
];

const shuffled = (data) => ({ ...data, targets: ROWS.map((row) => data.targets[(11 * row) % 24]) });
const firstNodes = (model) => (model.rounds?.[0].trees?.[0] ?? treesOf(model)[0]).nodes;

function hintOn(model, data) {
  const { verdict, hint } = audit(model, data);
  expect(verdict).toBe('fail');
  return hint;
}

function edited(data, train, edit) {
  const model = train(data);
  edit(model, firstNodes(model));
  return hintOn(model, data);
}

describe.each(FITS)('in %s, the data', (name, data, train) => {
  const isSecondOrder = name.startsWith('second-order');

  it('is blamed when it has other rows', () => {
    const hint = hintOn(train(pick(data, ROWS.slice(3))), data);
    expect(hint).toContain('stored counts of rows');
    expect(hint).toContain('probably not the ones that the model was trained on');
  });

  it('is blamed when its targets are shuffled', () => {
    const figures = isSecondOrder ? 'stored gains and leaves' : 'stored impurities and values';
    expect(hintOn(train(data), shuffled(data))).toContain(figures);
  });

  it('is blamed when the weights are forgotten', () => {
    const model = train({ ...data, weights: ROWS.map((row) => 1 + (row % 5)) });
    expect(hintOn(model, data)).toContain(isSecondOrder ? 'stored sums' : 'stored weights');
  });

  it('is not blamed for edited leaves', () => {
    const hint = edited(data, train, (_, nodes) => {
      for (const leaf of nodes.filter(({ split }) => !split)) {
        leaf.value = Array.isArray(leaf.value) ? leaf.value.toReversed() : 2 * leaf.value + 1;
      }
    });
    expect(hint).toBeUndefined();
  });

  it('is not blamed for an edited split', () => {
    expect(edited(data, train, (_, [root]) => (root.split.threshold -= 3))).toBeUndefined();
  });

  it('is not blamed for one edited figure', () => {
    const figures = isSecondOrder ? ['curvature', 'gain'] : ['rows', 'weight', 'impurity'];
    for (const figure of figures) {
      const factor = figure === 'weight' ? 0.5 : 10;
      expect(edited(data, train, (_, [root]) => (root[figure] *= factor))).toBeUndefined();
    }
  });
});

it.each(FITS.slice(2))(
  'in %s, the data is not blamed for a wrong learning rate',
  (_, data, train) => {
    const edit = ({ parameters }) => ((parameters.growth ?? parameters).learningRate = 0.9);
    expect(edited(data, train, edit)).toBeUndefined();
  },
);

it.each(FITS.slice(3))('in %s, the data is not blamed for a wrong start', (_, data, train) => {
  expect(edited(data, train, ({ start }) => (start[0] += 1))).toBeUndefined();
});

describe('the data', () => {
  const boosted = () => fit('gbdt-regressor', NUMBERS, FEW);

  it('is blamed when most trees count its rows otherwise, though the total is right', () => {
    const features = NUMBERS.features.map(([a, b]) => [a + 2, b + 2]);
    expect(hintOn(boosted(), { ...NUMBERS, features })).toContain('stored counts of rows');
  });

  it('is not blamed when only half of the trees do', () => {
    const model = fit('gbdt-regressor', NUMBERS, { ...FEW, nEstimators: 4 });
    for (const { trees } of model.rounds.slice(2)) trees[0].nodes[0].split.threshold -= 3;
    expect(hintOn(model, NUMBERS)).toBeUndefined();
  });

  it('is blamed when its targets are in another unit', () => {
    const scaled = { ...NUMBERS, targets: NUMBERS.targets.map((y) => 100 * y) };
    expect(hintOn(boosted(), scaled)).toContain('stored impurities and values');
    expect(hintOn(fit('tree-regressor', NUMBERS), scaled)).toContain('stored impurities');
  });

  it('is not blamed for a gradient that is twice too large', () => {
    const model = boosted();
    for (const node of firstNodes(model)) {
      Object.assign(node, { value: 2 * node.value, impurity: 4 * node.impurity });
    }
    expect(hintOn(model, NUMBERS)).toBeUndefined();
  });

  it('is not blamed for another criterion', () => {
    const model = fit('tree-classifier', TWO, { maxDepth: 2 });
    model.parameters.criterion = 'entropy';
    expect(hintOn(model, TWO)).toBeUndefined();
  });

  it('is not blamed for another λ, or for gains on another scale', () => {
    expect(
      hintOn(
        {
          ...secondOrder({ lambda: 10 })(NUMBERS),
          parameters: secondOrder({})(NUMBERS).parameters,
        },
        NUMBERS,
      ),
    ).toBeUndefined();
    const model = secondOrder({})(NUMBERS);
    for (const node of firstNodes(model)) if (node.split) node.gain *= 10;
    expect(hintOn(model, NUMBERS)).toBeUndefined();
  });

  it('is not blamed for counts that were never compared with it', () => {
    const model = { ...boosted(), unsupported: ['a setting'] };
    firstNodes(model)[1].rows += 1;
    expect(hintOn(model, NUMBERS)).toBeUndefined();
  });
});

it('is blamed where, in most trees of a second-order model, no row reaches some node', () => {
  const features = [0, 1, 2, 3, 4, 5].map((x) => [x]);
  const data = { features, targets: [0, 1, 0, 5, 7, 6] };
  const model = fit('second-order-regressor', data, { nEstimators: 3, maxDepth: 1 });
  const unscaled = { ...data, features: features.map(([x]) => [10 * x + 50]) };
  expect(audit(model, unscaled).hint).toMatch(/^The stored counts of rows/);
});

describe('a forest whose bags are listed', () => {
  const stray = (round: number, more = {}) => ({
    equation: 'ensembles/bootstrap',
    message: WRONG_DRAW,
    round,
    ...more,
  });

  it('blames the data only if no bag of several follows from its seed', () => {
    const hint = (rounds: number, ...findings) => wrongDataHint(findings, { rounds, leaves: 1 });
    expect(hint(2, stray(1), stray(2))).toContain('stored samples of rows');
    const others = [{ message: 'another size' }, { equation: 'adaboost-r2/resample' }];
    const seconds = others.map((other) => hint(2, stray(1), stray(2, other)));
    expect([hint(1, stray(1)), hint(2, stray(2)), ...seconds]).toEqual(Array(4).fill(undefined));
  });

  it('gives the rows of its training only if all bags are as large as that table', () => {
    const count = (sizes, maxSamples = null) => {
      const rounds = sizes.map((length) => ({ sample: length && Array(length).fill(0) }));
      return bagCount({ parameters: { maxSamples }, rounds }, { targets: Array(8) }, 9);
    };
    expect(count([5, 5])).toEqual({ stored: 5, expected: 9, isDrawn: false });
    const silent = [count([5, 6]), count([5, 5], 5), count([8, 8]), count([undefined])];
    expect(silent).toEqual(Array(4).fill(undefined));
  });
});
