import { existsSync } from 'node:fs';
import { explain, render } from 'boostref';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ParameterError } from '../../src/model/errors.ts';
import { treesOf } from '../../src/model/predict.ts';
import * as given from '../arbitraries/parameters.ts';
import { rankingTables } from '../arbitraries/ranking.ts';
import { classificationTables, line, regressionTables } from '../arbitraries/tables.ts';
import { valueOf } from './arithmetic.ts';
import { fitted } from './fitted.ts';

const EVERYTHING = { maxRows: Infinity, maxSplits: Infinity, maxCandidates: Infinity };
const plain = { extremeScales: false };
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));
const sampling = fc.constantFrom({}, { maxFeatures: 1, randomState: 7 });
const tree = merged(given.treeParameters, sampling);
const classTree = merged(tree, fc.record({ criterion: given.criterion }));
const gbdt = merged(tree, given.boostingParameters, given.gbdtOptions);
const twoClasses = classificationTables({ ...plain, classCount: 2 });
const relativeLoss = fc.record({ loss: fc.constantFrom('linear', 'square', 'exponential') });
const near = fc.record({ nNeighbors: fc.constantFrom(1, 2) });
const ranking = fc.constantFrom({}, { ndcgAt: 2 }, { ndcgAt: null, subsample: 0.7 });

const CASES = [
  ['tree-classifier', classificationTables(plain), classTree],
  ['tree-regressor', regressionTables(plain), tree],
  ['adaboost', twoClasses, merged(classTree, given.boostingParameters)],
  ['samme', classificationTables(plain), merged(classTree, given.boostingParameters)],
  ['gbdt-regressor', regressionTables(plain), merged(gbdt, given.regressionLoss)],
  ['gbdt-classifier', classificationTables(plain), gbdt],
  ['gbdt-classifier', twoClasses, merged(gbdt, fc.constant({ loss: 'exponential' }))],
  ['samme-r', classificationTables(plain), merged(classTree, given.boostingParameters)],
  ['adaboost-r2', regressionTables(plain), merged(tree, given.boostingParameters, relativeLoss)],
  ['three-learner', twoClasses, merged(classTree, fc.constantFrom({}, { subsample: 1 }))],
  ['region-boost', classificationTables(plain), merged(classTree, given.boostingParameters, near)],
  ['lambdamart', rankingTables, merged(tree, given.boostingParameters, ranking)],
] as const;

/** The numbers put into each equation give its result, and its id names a module. It counts them. */
function checkEquations(blocks): number {
  const equations = blocks.filter(({ kind }) => kind === 'equation');
  const ids = [...new Set(equations.map(({ id }) => id))];
  expect(ids.filter((id) => !existsSync(`src/equations/${id}.ts`))).toEqual([]);
  const gaps = equations.flatMap(({ id, steps }) => {
    const values = steps.map(valueOf).filter((value) => value !== undefined);
    return values.slice(0, -1).map((value) => ({ id, value, result: values.at(-1) }));
  });
  const isNear = ({ value, result }) => Math.abs(value - result) < 1e-9 * (1 + Math.abs(value));
  expect(gaps.filter((gap) => !isNear(gap))).toEqual([]);
  return gaps.length;
}

/** The candidate marked as chosen is the split that the model holds. */
function checkChosen(text: string, model) {
  const chosen = text.match(/^ {4}x\d.*chosen$/gm) ?? [];
  const splits = treesOf(model).flatMap(({ nodes }) => {
    const queue = [nodes[0]];
    for (const { split } of queue) if (split) queue.push(nodes[split.left], nodes[split.right]);
    return queue.flatMap(({ split }) => split ?? []);
  });
  expect(chosen).toHaveLength(splits.length);
  splits.forEach((split, i) => {
    const [name, sign, threshold] = chosen[i].trim().split(' ');
    expect([name, sign]).toEqual([`x${split.feature}`, split.kind === 'presence' ? 'is' : '≤']);
    if (split.kind === 'threshold') expect(Number(threshold)).toBeCloseTo(split.threshold, 9);
  });
}

test.each(CASES)(
  "%s: each equation gives its result, and each chosen split is the model's",
  (algorithm, tables, settings) => {
    let checked = 0;
    const holds = fc.property(tables, settings, (data, parameters) => {
      const model = fitted(algorithm, data, parameters);
      const blocks = explain(algorithm, data, parameters, EVERYTHING);
      checked += checkEquations(blocks);
      expect(render(blocks)).not.toMatch(/NaN|undefined|\[object/);
      checkChosen(render(blocks, 'text', 12), model);
    });
    fc.assert(holds);
    expect(checked).toBeGreaterThan(200);
  },
);

const textOf = (...settings) => render(explain(...settings));

test('ties are marked, and counted when they do not all fit', () => {
  const data = line([1, 0, 0, 1]);
  expect(textOf('tree-classifier', data, { maxDepth: 1 })).toMatch(
    /x0 ≤ 0.5 .* chosen\n.*x0 ≤ 2.5 .* tied\n.*x0 ≤ 1.5 .*0\n/,
  );
  expect(textOf('tree-classifier', data, { maxDepth: 1 }, { maxCandidates: 1 })).toContain(
    'Left out: 2 of 3 candidates, 1 of them tied with the best.',
  );
});

test.each([
  [{}, 'pure'],
  [{ maxDepth: 1 }, 'at the depth limit'],
  [{ minSamplesSplit: 3 }, 'too few to split'],
  [{ minSamplesLeaf: 2 }, 'with no split that the limits allow'],
  [{ maxLeafNodes: 2 }, 'stopped by the limit on leaves'],
  [{ ccpAlpha: 1 }, 'pruned'],
])('under %o a leaf is "%s"', (parameters, reason) => {
  expect(textOf('tree-regressor', line([0, 2, 10, 12]), parameters)).toContain(`, ${reason}. Its`);
});

test('large data shows its first rows and rounds, and says what it left out', () => {
  const features = Array.from({ length: 300 }, (_, i) =>
    Array.from({ length: 12 }, (_, j) => Math.sin(i * (j + 1))),
  );
  const data = { features, targets: features.map(([a, b]) => a * b) };
  const text = textOf('gbdt-regressor', data, { nEstimators: 30, maxDepth: 4 });
  for (const part of [
    '280 of 300 rows',
    '4 of 12 features',
    '20 of 30 rounds',
    '3578 of 3588 candidates',
  ]) {
    expect(text).toContain(`Left out: ${part}`);
  }
  expect(text).toMatch(/Left out: \d+ of \d+ splits/);
  expect(text.match(/^Round \d+$/gm)).toHaveLength(10);
});

test('rows keep the numbers that they have in the data, past a row of weight 0', () => {
  const text = textOf('adaboost', line([0, 0, 0, 1, 1, 0], undefined, [1, 0, 1, 1, 1, 1]));
  expect(text).toContain('Training removes 1 row of weight 0.');
  expect(text).toContain('It gets 1 row wrong, i = 6');
});

test('it says why a fit ended early', () => {
  expect(textOf('samme', line([0, 0, 1, 1]))).toContain('It decides alone, and the fit ends.');
  expect(textOf('adaboost', line([0, 0, 1], [0, 0, 0]))).toContain(
    'round 2 is no better than chance',
  );
  const noise = line(Array.from({ length: 20 }, (_, i) => i % 2));
  expect(textOf('gbdt-regressor', noise, { nIterNoChange: 1 })).toMatch(
    /leaves 18 to train on[^]*The held-out loss stops improving/,
  );
});

test('tiny values keep their digits', () => {
  const text = textOf('tree-regressor', line([0, 1e-9], [1e-9, 3e-9]));
  expect(text).toContain('x0 ≤ 2e-9');
  expect(text).toContain('= 2.5000e-19');
});

test('a bad limit or algorithm is refused by name', () => {
  const data = line([0, 1]);
  expect(() => explain('samme', data, {}, { maxRows: 0 })).toThrow('maxRows cannot be 0');
  expect(() => explain('samme', data, {}, { maxRounds: 1.5 })).toThrow(ParameterError);
  expect(() => explain('toString', data)).toThrow('algorithm cannot be "toString"');
  expect(() => explain('gbdt-lr', data)).toThrow('which explain does not work by hand. Choose');
});
