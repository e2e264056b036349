import { describe, expect, it } from 'vitest';
import { fewUnknowns, rowsAlike } from '../../src/audit/causes/pursuit.ts';
import { otherRowCount } from '../../src/audit/causes/row-count.ts';
import { audit, fit } from '../../src/index.ts';
import { Random } from '../../src/numerics/random.ts';
import { pick } from '../arbitraries/tables.ts';
import { claiming, edited, moved } from './models.ts';

const ROWS = [...Array(24).keys()];
const NUMBERS = {
  features: ROWS.map((row) => [row, (7 * row) % 24, (11 * row + 5) % 24]),
  targets: ROWS.map((row) => (row * row) % 17),
  weights: ROWS.map(() => 1),
};
const WEIGHTED = { ...NUMBERS, weights: ROWS.map((row) => row % 5) };
const classes = (...labels) => ({
  ...NUMBERS,
  targets: NUMBERS.targets.map((y) => labels[y % labels.length]),
});
const DEEP = { nEstimators: 14, maxDepth: 3, learningRate: 0.5 };
const SECOND = { ...DEEP, minChildWeight: 0 };
const FEW = { nEstimators: 2, maxDepth: 2 };

const withTargets = (data, changes) => ({
  ...data,
  targets: data.targets.map((y, row) => changes[row] ?? y),
});

function causeOf(model, data) {
  const { verdict, cause } = audit(model, data);
  expect(verdict).toBe('fail');
  return cause;
}

describe('rows whose labels were changed', () => {
  it.each([
    ['gbdt-regressor', WEIGHTED, DEEP, { 3: 20, 16: -4 }],
    ['gbdt-classifier', classes('a', 'b', 'c'), DEEP, { 1: 'c' }],
    ['second-order-regressor', WEIGHTED, { ...SECOND, regAlpha: 1 }, { 3: 20, 16: -4 }],
    ['second-order-regressor', NUMBERS, { ...SECOND, maxDeltaStep: 2 }, { 3: 10 }],
    ['second-order-regressor', NUMBERS, { ...SECOND, subsample: 0.8 }, { 3: 20 }],
    ['second-order-regressor', NUMBERS, { ...SECOND, monotoneConstraints: { x0: 1 } }, { 3: 10 }],
    ['second-order-classifier', classes('no', 'yes'), SECOND, { 1: 'no', 14: 'no', 2: 'yes' }],
  ])('are named in %s, with the labels of training', (algorithm, data, parameters, changes) => {
    const cause = causeOf(fit(algorithm, data, parameters), withTargets(data, changes));
    const labels = Object.entries(changes).map(([row, given]) => {
      const y = data.targets[row];
      const trained = typeof y === 'number' ? expect.closeTo(y, 9) : y;
      return { row: Number(row) + 1, given, trained, alike: [] };
    });
    expect(cause).toMatchObject({ kind: 'labels', labels });
    expect(cause.description).toMatch(/ of 24 would explain every finding/);
  });

  it('are not proposed where the loss rules them out', () => {
    const counts = { ...NUMBERS, targets: NUMBERS.targets.map((y) => y % 3) };
    const model = fit('second-order-regressor', counts, { ...SECOND, loss: 'poisson' });
    // Their true counts are 0, which rounding puts on either side of the loss's range.
    for (const row of [0, 3, 7, 10, 17]) causeOf(model, withTargets(counts, { [row]: 5 }));
  });

  it('are named with their twins, which no leaf tells apart', () => {
    const data = pick(NUMBERS, [...ROWS, 3]);
    data.targets[24] = 1;
    const cause = causeOf(fit('gbdt-regressor', data, DEEP), withTargets(data, { 24: 6 }));
    expect(cause.labels).toEqual([{ row: 4, given: 9, trained: expect.closeTo(4), alike: [25] }]);
    expect(cause.description).toBe('Other labels in 1 row of 25 would explain every wrong leaf.');
  });

  it('are not named if some finding is left', () => {
    const model = moved(
      fit('gbdt-regressor', NUMBERS, DEEP),
      'rounds.0.trees.0.nodes.0.impurity',
      1,
    );
    expect(causeOf(model, withTargets(NUMBERS, { 3: 20 }))).toBeUndefined();
  });

  it('are not named on the word of two leaves', () => {
    const model = fit('second-order-regressor', NUMBERS, { ...SECOND, nEstimators: 2 });
    expect(causeOf(model, withTargets(NUMBERS, { 3: 20 }))).toBeUndefined();
  });
});

describe.each(['gbdt-regressor', 'second-order-regressor'])('%s is given no cause', (algorithm) => {
  const model = () => fit(algorithm, NUMBERS, { ...DEEP, nEstimators: 4 });

  it('for an edited leaf, split or count', () => {
    const { nodes } = model().rounds[0].trees[0];
    for (const path of [`${nodes.length - 1}.value`, '0.split.threshold', '0.rows']) {
      expect(
        causeOf(moved(model(), `rounds.0.trees.0.nodes.${path}`, -3), NUMBERS),
      ).toBeUndefined();
    }
  });

  it('for shuffled labels, or forgotten weights', () => {
    const targets = NUMBERS.targets.toReversed();
    expect(causeOf(model(), { ...NUMBERS, targets })).toBeUndefined();
    const weights = ROWS.map((row) => 1 + row / 7);
    expect(causeOf(fit(algorithm, { ...NUMBERS, weights }, FEW), NUMBERS)).toBeUndefined();
  });
});

describe('another number of rows', () => {
  const FEWER = pick(NUMBERS, ROWS.slice(6));
  const secondOrder = (data = FEWER) => fit('second-order-regressor', data, FEW);
  function uncounted(model) {
    for (const node of model.rounds[0].trees[0].nodes) delete node.rows;
    return model;
  }

  it.each(['tree-regressor', 'gbdt-regressor', 'second-order-regressor'])(
    'is named in %s',
    (name) => {
      expect(causeOf(fit(name, FEWER, name === 'tree-regressor' ? {} : FEW), NUMBERS)).toEqual({
        kind: 'rows',
        trainedRows: 18,
        description: 'The model was trained on about 18 rows; the table has 24.',
      });
    },
  );

  it('is read from H where no count is stored, and may then be weights', () => {
    const { trainedRows, description } = causeOf(uncounted(secondOrder()), NUMBERS);
    expect([trainedRows, description]).toEqual([18, expect.stringContaining('Row weights')]);
  });

  it('is not read from sums that are no counts', () => {
    const weights = FEWER.targets.map(() => 1.01);
    expect(causeOf(uncounted(secondOrder({ ...FEWER, weights })), NUMBERS)).toBeUndefined();
    const uneven = { ...NUMBERS, weights: ROWS.map((row) => 1 + (row % 2)) };
    expect(causeOf(uncounted(secondOrder()), uneven)).toBeUndefined();
  });

  it.each([
    { unsupported: [{ setting: 'a sampler', hides: 'rows' }] },
    { unsupported: [{ setting: 'a loss', hides: 'values' }] },
    { 'parameters.unconfirmed': 'defaults' },
    { 'parameters.uncertainRounds': 1 },
  ])('is not inferred under %o', (changes) => {
    const model = edited(secondOrder(), { ...changes, 'parameters.growth.maxDepth': 1 });
    expect(audit(model, NUMBERS).cause).toBeUndefined();
  });

  it('is named where the sample is unknown', () => {
    const sampled = fit('gbdt-regressor', FEWER, { ...FEW, subsample: 0.5 });
    const model = claiming(sampled, {}, 'other');
    for (const round of model.rounds) delete round.sample;
    const larger = pick(NUMBERS, [...ROWS, ...ROWS, ...ROWS, ...ROWS]);
    expect(causeOf(model, larger).trainedRows).toBe(18);
  });

  it('must differ by more than a draw can, and is then rounded', () => {
    const drawn = (stored) => otherRowCount({ stored, expected: 1600, isDrawn: true }, 2000);
    expect([drawn(1400), drawn(1800)]).toEqual([undefined, undefined]);
    expect([drawn(1399).trainedRows, drawn(1801).trainedRows]).toEqual([1700, 2300]);
    expect(drawn(1207).description).toContain('about 1,500 rows; the table has 2,000');
    expect(otherRowCount({ stored: 1999, expected: 2000, isDrawn: false }, 2000).trainedRows).toBe(
      1999,
    );
  });
});

describe('the search for a few unknowns', () => {
  const ANY_SIGN = new Float64Array(40);
  function sums(unknowns: Record<number, number>, seed: number) {
    const random = new Random(seed);
    return Array.from({ length: 28 }, (_, i) => {
      const rows = Int32Array.from(ANY_SIGN.keys()).filter(
        (row) => row === i || random.next() % (2 + (i % 7)) === 0,
      );
      return { rows, gap: rows.reduce((gap, row) => gap + (unknowns[row] ?? 0), 0), error: 1e-9 };
    });
  }

  it('finds five of 40 from 28 sums, and gives up at four', () => {
    const unknowns = { 2: 1, 7: -2, 11: 0.5, 19: 1, 26: 3 };
    const values = Object.entries(unknowns).map(([row, x]) => [row, expect.closeTo(x, 8)]);
    for (const seed of [1, 2, 3, 4, 5, 6]) {
      const found = fewUnknowns(sums(unknowns, seed), ANY_SIGN, 5);
      expect(Object.fromEntries(found)).toEqual(Object.fromEntries(values));
      expect(fewUnknowns(sums(unknowns, seed), ANY_SIGN, 4)).toBeUndefined();
    }
  });

  it('takes a row only if its sign allows, and finds none for sums that contradict', () => {
    const both = (gap) => ({ rows: Int32Array.of(0, 1), gap, error: 1e-9 });
    const signs = Float64Array.of(-1, 1);
    expect([...fewUnknowns([both(2)], signs, 2).keys()]).toEqual([1]);
    expect([...fewUnknowns([both(-2)], signs, 2).keys()]).toEqual([0]);
    expect(fewUnknowns([both(2), both(3)], signs, 2)).toBeUndefined();
  });

  it('calls rows alike only if they are in just the same sums', () => {
    const equations = [
      [0, 1, 2, 3],
      [0, 1, 3],
      [3, 4],
    ].map((rows) => ({
      rows: Int32Array.from(rows),
      gap: 0,
      error: 0,
    }));
    expect([...rowsAlike(equations, 1, 5)]).toEqual([0, 1]);
  });
});

describe('two labels the other way round', () => {
  const [data, swapped] = [classes('no', 'yes'), classes('yes', 'no')];

  it.each(['gbdt-classifier', 'second-order-classifier'])('are named in %s', (algorithm) => {
    const model = fit(algorithm, data, FEW);
    expect(causeOf(model, swapped)).toEqual({
      kind: 'labels',
      description: 'The labels "no" and "yes" the other way round would explain every finding.',
    });
    expect(causeOf(model, withTargets(swapped, { 0: 'no' }))).toBeUndefined();
  });
});

describe('more labels in another order', () => {
  const numbered = classes(0, 1, 2);
  const model = fit('second-order-classifier', numbered, { ...SECOND, nEstimators: 2 });

  it('are named in the order of training', () => {
    const unnamed = { ...model, unnamed: ['classes'] };
    expect(causeOf(unnamed, classes('low', 'mid', 'high'))).toEqual({
      kind: 'labels',
      description:
        'The labels numbered in the order "low", "mid", "high" would explain every finding.',
    });
  });

  it('are not named if that leaves a finding, or if the model has its own names', () => {
    expect(causeOf(model, withTargets(classes(1, 2, 0), { 0: 2 }))).toBeUndefined();
    expect(causeOf(fit('gbdt-classifier', numbered, FEW), classes(1, 2, 0))).toBeUndefined();
  });
});

describe('class weights that were left out', () => {
  const data = classes('no', 'no', 'yes');
  const countOf = (label) => data.targets.filter((y) => y === label).length;
  const fittedWith = (algorithm, weightOf) =>
    fit(algorithm, { ...data, weights: data.targets.map(weightOf) }, FEW);

  it.each(['gbdt-classifier', 'second-order-classifier'])(
    'are named in %s if they are balanced',
    (algorithm) => {
      expect(
        causeOf(
          fittedWith(algorithm, (y) => 12 / countOf(y)),
          data,
        ),
      ).toEqual({
        kind: 'weights',
        description: expect.stringContaining('Balanced class weights would explain every finding.'),
      });
      expect(
        causeOf(
          fittedWith(algorithm, (y) => (y === 'yes' ? 5 : 1)),
          data,
        ),
      ).toBeUndefined();
    },
  );
});
