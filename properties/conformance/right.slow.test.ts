import { describe, expect, it } from 'vitest';
import { problemOf } from '../../src/conformance/cases/fits/evaluator.ts';
import { deriveCase } from '../../src/conformance/cases/fits/index.ts';
import { mapNodes } from '../../src/conformance/judge/reported-model.ts';
import { ownAnswer } from '../../src/conformance/own-adapter.ts';
import { majority } from '../../src/equations/statistics/majority.ts';
import { predict, probabilities } from '../../src/index.ts';
import { boostSecondOrder } from '../definitions/second-order.ts';
import {
  CASES,
  casesOf,
  faultsOf,
  reportOn,
  showingModel,
  showingPredictions,
  swapped,
} from './swapping.ts';

describe.each([
  ['its model', showingModel],
  ['only predictions', showingPredictions],
])('a correct program that shows %s', (_, showing) => {
  const secondOrder = (lambda) => (question) => {
    const { data, points, parameters } = problemOf(question);
    const classes = [...new Set(question.targets)].sort((a, b) => a - b);
    const classifies = question.algorithm === 'gbdt-classifier';
    const targets = question.targets.map((y) => (classifies ? classes.indexOf(y) : y));
    const table = {
      features: points.training,
      targets,
      weights: data.weights ?? targets.map(() => 1),
    };
    const { nEstimators, learningRate, maxDepth } = parameters;
    const classCount = classifies ? classes.length : undefined;
    const fitted = boostSecondOrder(table, {
      nEstimators,
      learningRate,
      maxDepth,
      lambda,
      classCount,
    });
    const model = classifies ? { ...fitted, classes } : fitted;
    const outputs = {
      predictions: predict(model, table.features),
      ...(classifies && { probabilities: probabilities(model, table.features) }),
    };
    return showing({ outputs, model });
  };
  const supports = ['gbdt-regressor', 'gbdt-classifier', 'loss:squared_error', 'loss:log_loss'];
  const declared = {
    supports: [...supports, 'deepTrees', 'weights', 'multiclass'],
    secondOrder: { lambda: 1 },
  };

  it('passes with second-order gains, under its own λ and no other', async () => {
    // The ladders read no model, so once is enough.
    const options = { isSelection: showing === showingModel };
    const report = await reportOn(secondOrder(1), declared, options);
    expect(faultsOf(report)).toEqual([]);
    expect(report.passed).toBeGreaterThan(10);
    const { causes } = await reportOn(secondOrder(2), declared, options);
    expect(causes[0].equation).toMatch(/^second-order\//);
  });
});

it("has no verdict where a booster's own settings overflow", async () => {
  const declared = { secondOrder: { lambda: 0, start: 1e300 } };
  const cases = CASES.filter(({ id }) => id === 'fits/squared/stumps');
  const report = await reportOn(() => ({ outputs: { predictions: [] } }), declared, {
    cases,
    isSelection: true,
  });
  expect([report.verdict, report.skipped]).toEqual(['incomplete', 1]);
});

it('settles a float32 fit whose bin edges lie just below its values', () => {
  const table = { features: [[1], [2], [3]], targets: [0, 1, 9], unseen: [] };
  const input = { algorithm: 'second-order-regressor', parameters: { nEstimators: 1 }, ...table };
  const { unsettled } = deriveCase(input, () => true, { bins: [[3 - 1e-15]] });
  expect(unsettled.float32).not.toContain('predictions');
});

it('lets a program count weightless rows in a fractional limit', () => {
  const table = { features: [[0], [0], [0], [0], [1]], targets: [0, 0, 0, 0, 1], unseen: [] };
  const input = { algorithm: 'tree-regressor', parameters: { minSamplesLeaf: 0.25 }, ...table };
  const conventionsUnder = (weights) =>
    deriveCase({ ...input, weights }, () => true).conventions.map(({ convention }) => convention);
  expect(conventionsUnder([0, 1, 1, 1, 1])).toContain('zeroWeightClass');
  expect(conventionsUnder([2, 1, 1, 1, 1])).not.toContain('zeroWeightClass');
});

it('leaves a prediction open when a tied split may send its missing value either way', () => {
  const features = [
    [0, null],
    [1, 1],
    [0, 0],
  ];
  const table = { features, targets: [0, 0, 1], weights: [0, 1, 2], unseen: [] };
  const { unsettled } = deriveCase(
    { algorithm: 'tree-regressor', parameters: {}, ...table },
    () => true,
  );
  expect(unsettled.double).toContain('predictions');
});

it('fails another convention under --strict, and only then', async () => {
  const answer = await swapped([
    'equations/cart/threshold',
    'midpoint < upper ? midpoint : lower',
    'lower',
  ]);
  const options = { cases: casesOf(/^tree-/), isSelection: true };
  expect((await reportOn(answer, {}, options)).verdict).toBe('departs');
  const { verdict, causes } = await reportOn(answer, {}, { ...options, strict: true });
  expect([verdict, causes[0].equation]).toEqual(['fail', 'conformance/conventions']);
});

it.each([
  ['a label', (classes, k) => classes[k]],
  ['shares of 0 and 1', (classes, k) => classes.map((_, each) => Number(each === k))],
])('replays a model whose leaves hold %s, and checks them', async (_, leafOf) => {
  const cases = casesOf(/^(tree-classifier|adaboost|samme)$/);
  const supports = [...new Set(cases.flatMap(({ needs }) => needs))];
  const reportUnder = (choose) =>
    reportOn(
      (question) => {
        const { model, refused } = ownAnswer(question);
        const labelled = (node) =>
          node.split ? { split: node.split } : { value: leafOf(model.classes, choose(node.value)) };
        return model ? { model: mapNodes(model, labelled) } : { refused };
      },
      { supports },
      { cases, isSelection: true },
    );
  const report = await reportUnder(majority);
  expect(faultsOf(report)).toEqual([]);
  expect(report.cases.filter(({ replayed }) => replayed).length).toBeGreaterThan(100);
  const { causes } = await reportUnder((shares) => shares.indexOf(Math.min(...shares)));
  expect(causes.map(({ equation }) => equation)).toContain('statistics/majority');
});
