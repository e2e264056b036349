import fc from 'fast-check';
import { expect, it } from 'vitest';
import { audit } from '../../src/libraries/audit.ts';
import { DRAWS } from '../../src/libraries/scikit-learn/draws.ts';
import { fit, train, type ForestRegressorModel } from '../../src/index.ts';
import { criterion, shapeLimits } from '../arbitraries/parameters.ts';
import { classificationTables, line, regressionTables } from '../arbitraries/tables.ts';
import { forAll } from '../assertions.ts';
import { expectFaults, expectFirstFault, expectGaps } from './reports.ts';

const parameters = fc
  .tuple(shapeLimits, fc.constantFrom({}, { bootstrap: false }, { maxSamples: 0.7 }))
  .map(([shape, draws]) => ({ ...shape, ...draws, nEstimators: 3 }));

const DATA = line([9, 1, 2, 4, 8, 16, 32], undefined, [0, 1, 1, 1, 1, 1, 1]);
const forest = (given = {}) => fit('forest-regressor', DATA, { nEstimators: 3, ...given });

it(
  'passes every fit',
  forAll(
    regressionTables(),
    classificationTables(),
    parameters,
    criterion,
    (numbers, labels, given, impurity) => {
      const passed = { verdict: 'pass', checked: { rounds: 3 } };
      expect(audit(fit('forest-regressor', numbers, given), numbers)).toMatchObject(passed);
      expect(
        audit(fit('forest-classifier', labels, { ...given, criterion: impurity }), labels),
      ).toMatchObject(passed);
    },
  ),
);

it(
  'finds any value that was moved',
  forAll(
    regressionTables({ extremeScales: false }),
    parameters,
    fc.nat(2),
    fc.nat(),
    (data, given, t, n) => {
      const model = fit('forest-regressor', data, given);
      const { nodes } = model.rounds[t].tree;
      nodes[n % nodes.length].value += 1e-5;
      const place = { round: t + 1, tree: 0, node: n % nodes.length };
      expect(audit(model, data).findings[0]).toMatchObject({
        equation: 'cart/region-value',
        ...place,
      });
    },
  ),
);

it('fails trees that were swapped, or dropped', () => {
  const model = forest();
  expect(audit({ ...model, rounds: model.rounds.toReversed() }, DATA).verdict).toBe('fail');
  const [equation, short] = ['ensembles/random-forests', model.rounds.slice(0, 2)];
  expectFirstFault(audit({ ...model, rounds: short }, DATA), {
    equation,
    at: [3],
    found: 2,
    names: 'forest',
  });
  const fewer = { ...model, parameters: { ...model.parameters, nEstimators: 2 } };
  expectFaults(audit(fewer, DATA), { equation, at: [3], expected: 2, found: 3 });
});

it('fails an out-of-bag score that was edited, or made up', () => {
  const model = forest();
  const { rows = 0, score = 0 } = model.outOfBag ?? {};
  const fault = { equation: 'ensembles/out-of-bag', at: [], rows: 0 };
  const report = audit({ ...model, outOfBag: { rows, score: score + 1e-7 } }, DATA);
  expectFaults(report, { ...fault, expected: score, names: 'score' });
  const madeUp = { ...forest({ bootstrap: false }), outOfBag: { rows: 6, score: 0 } };
  expectFaults(audit(madeUp, DATA), { ...fault, expected: 0, found: 6, names: 'rows' });
});

it("replays another library's forest on the rows that it lists, and is incomplete without them", () => {
  const rounds = [...train('forest-regressor', DATA, { nEstimators: 3 })].map(
    ({ tree, bag, sourceRows }) => ({
      tree,
      sample: [...sourceRows].flatMap((row, place) => Array<number>(bag.weights[place]).fill(row)),
    }),
  );
  const foreign = { ...forest(), library: 'other', rounds } as ForestRegressorModel;
  expect(audit(foreign, DATA).verdict).toBe('pass');
  expect(audit({ ...forest({ bootstrap: false }), library: 'other' }, DATA).verdict).toBe('pass');
  delete foreign.rounds[1].sample;
  expectGaps(audit(foreign, DATA), { names: /rows.*not recorded/ });
});

it.each(['bootstrap', 'maxSamples', 'randomState'])('assumes no default for %s', (name) => {
  const model = forest();
  expect(
    audit({ ...model, parameters: { ...model.parameters, [name]: undefined } }, DATA).verdict,
  ).toBe('incomplete');
});

it('lists its findings in the order of the rounds', () => {
  const model = forest();
  model.parameters.nEstimators = 2;
  model.rounds[0].tree.nodes[0].rows++;
  expect(audit(model, DATA).findings.map(({ round }) => round)).toEqual([1, 3]);
});

it.each([
  ['rows', (round, seed) => ({ ...round, seed })],
  ['features', ({ tree }, featureSeed) => ({ tree: { ...tree, featureSeed } })],
])('does not pass two trees that have one seed for their %s', (_, seeded) => {
  const model = { ...forest({ bootstrap: false }), library: 'other' };
  const under = (seeds: number[]) =>
    audit({ ...model, rounds: model.rounds.map((round, t) => seeded(round, seeds[t])) }, DATA);
  expect(under([5, 6, 7]).verdict).toBe('pass');
  expect(under([5, 6, 5])).toMatchObject({
    verdict: 'incomplete',
    unchecked: [
      { what: 'that a tree made its own draws', why: expect.stringContaining('seed'), round: 3 },
    ],
  });
});

it.each([
  ['rows', (round, { seed }) => ({ ...round, seed })],
  ['features', ({ tree }, { featureSeed }) => ({ tree: { ...tree, featureSeed } })],
])('does not pass trees whose seeds for their %s were picked from others', (_, seeded) => {
  const model = { ...forest({ bootstrap: false, randomState: 0 }), library: 'scikit-learn' };
  const seeds = DRAWS.forestSeeds(0, 4);
  const gapsWith = (picked: number[], randomState?: number) => {
    const rounds = model.rounds.map((round, t) => seeded(round, seeds[picked[t]]));
    const parameters = { ...model.parameters, randomState };
    return audit({ ...model, parameters, rounds }, DATA).unchecked;
  };
  expect([gapsWith([0, 1, 2], 0), gapsWith([0, 2, 3])]).toEqual([[], []]);
  expect(gapsWith([0, 2, 3], 0)).toMatchObject([
    { why: expect.stringContaining('picked'), round: 2 },
  ]);
});
