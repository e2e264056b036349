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
  reportOn,
  SECOND_ORDER_CASES,
  showingModel,
  showingPredictions,
  swapped,
} from './swapping.ts';

const CHOICE = 'return { feature, candidate: firstAtLeast(gains[feature], needed) };';

const amongTies = (pick) => [
  'equations/cart/best-split',
  CHOICE,
  `const ties = gains.flatMap((ofFeature, j) =>
     [...ofFeature.keys()].filter((i) => ofFeature[i] >= needed).map((i) => ({ feature: j, candidate: i })));
   return ties[${pick}];`,
];

const in32 = (file, text) => [
  `equations/${file}`,
  `return ${text};`,
  `return Math.fround(${text});`,
];

/** Each program: what it declares, a convention that it must be told of, and the swaps that make it. */
// prettier-ignore
const RIGHT = {
  'the last of tied splits': [{}, 'tieOrder', amongTies('ties.length - 1')],
  'random ties': [{}, 'tieOrder', amongTies('(globalThis.turn = ((globalThis.turn ?? 1) * 48271) % 2147483647) % ties.length')],
  'thresholds at the lower value': [{}, 'threshold', ['equations/cart/threshold', 'midpoint < upper ? midpoint : lower', 'lower']],
  'plain sums, from the end': [{}, undefined,
    ['numerics/summation', 'let total = 0;', 'return [...values].reduceRight((a, b) => a + b, 0); let total = 0;'],
    ['equations/statistics/weighted-mean', 'for (let i = 0; i < values.length; i++)', 'for (let i = values.length - 1; i >= 0; i--)']],
  float32: [{ precision: 'float32' }, undefined,
    ['conformance/cases/fits/evaluator', 'decoded(input) as FitInput;', "JSON.parse(JSON.stringify(decoded(input)), (key, v) => key === 'features' || key === 'unseen' ? v.map((row) => row.map((x) => x && Math.fround(x))) : v);"],
    in32('gbdt/update', 'score + learningRate * leafValue'),
    in32('gbdt/pseudo-residual', '0 - gradient'),
    in32('adaboost/learner-weight', '0.5 * (Math.log(1 - error) - logError)')],
  'α doubled': [{}, 'alphaFactor',
    ['algorithms/adaboost/adaboost', 'learningRate * learnerWeight', '2 * learningRate * learnerWeight'],
    ['algorithms/adaboost/adaboost', '    weightUpdate,\n', '    weightUpdate: (logs, right, alpha) => sammeWeightUpdate(logs, right, alpha),\n'],
    ['model/families/voting', 'bothClasses(probability)', 'bothClasses((f) => probability(f / 2))']],
  'no split without a gain': [{}, 'zeroGain', ['equations/cart/best-split', 'best === -Infinity', 'best <= 1e-12 * impurity']],
  'the upper quantile': [{}, 'quantile', ['equations/statistics/weighted-quantile', 'leastTiedWith(level * sum(weights))', 'Math.min(level * (1 + 1e-10), 1 - 1e-10) * sum(weights)']],
  'a zero residual as positive': [{}, 'zeroResidual', ['equations/losses/absolute/gradient', '-Math.sign(residual)', 'residual >= 0 ? -1 : 1']],
};

// prettier-ignore
const RIGHT_SECOND_ORDER = {
  'the last of tied splits': [{}, 'tieOrder', amongTies('ties.length - 1'), ['trees/second-order', 'firstOnly: true', 'firstOnly: false']],
  'thresholds at the lower value': [{}, 'threshold', ['trees/candidates', 'edge = threshold(lower, upper)', 'edge = lower']],
  'the factor 2 on multiclass curvature': [{}, 'multiclassCurvature', ['equations/second-order/curvature-factor', 'scoreCount / (scoreCount - 1)', '2']],
  'bins of its own': [{}, 'bins', ['algorithms/second-order/settings', 'weights, maxBin', 'weights, maxBin + 1'],
    ['conformance/own-adapter', 'return { outputs: Object', 'return { bins: evaluation.model.bins, outputs: Object']],
};

const faultsOf = ({ cases }) => cases.flatMap(({ id, fault }) => (fault ? [{ id, fault }] : []));

describe.each([
  ['its model', showingModel],
  ['only predictions', showingPredictions],
])('a correct program that shows %s', (_, showing) => {
  // The ladders read no model, so once is enough.
  const isSelection = showing === showingModel;

  it.each(Object.entries(RIGHT))('passes with %s', async (__, [declared, named, ...swaps]) => {
    const answer = await swapped(...swaps);
    const report = await reportOn((question) => showing(answer(question)), declared, {
      isSelection,
    });
    expect(faultsOf(report)).toEqual([]);
    expect(report.passed).toBeGreaterThan(200);
    // Predictions are the same under either factor.
    if (named && (showing === showingModel || named !== 'alphaFactor')) {
      expect(report.departures.map(({ convention }) => convention)).toContain(named);
    }
  });

  it.each(Object.entries(RIGHT_SECOND_ORDER))(
    'passes the second-order cases with %s',
    async (__, [declared, named, ...swaps]) => {
      const answer = await swapped(...swaps);
      const withBins = ({ bins, ...shown }) => ({ bins, ...showing(shown) });
      const cases = SECOND_ORDER_CASES;
      const report = await reportOn((question) => withBins(answer(question)), declared, {
        cases,
        isSelection,
      });
      expect(faultsOf(report)).toEqual([]);
      expect(report.passed).toBeGreaterThan(150);
      expect(report.departures.map(({ convention }) => convention)).toContain(named);
    },
  );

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
    const report = await reportOn(secondOrder(1), declared);
    expect(faultsOf(report)).toEqual([]);
    expect(report.passed).toBeGreaterThan(10);
    const { causes } = await reportOn(secondOrder(2), declared);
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
  const answer = await swapped(...RIGHT['thresholds at the lower value'].slice(2));
  expect((await reportOn(answer)).verdict).toBe('departs');
  const { verdict, causes } = await reportOn(answer, {}, { strict: true });
  expect([verdict, causes[0].equation]).toEqual(['fail', 'conformance/conventions']);
});

it.each([
  ['a label', (classes, k) => classes[k]],
  ['shares of 0 and 1', (classes, k) => classes.map((_, each) => Number(each === k))],
])('replays a model whose leaves hold %s, and checks them', async (_, leafOf) => {
  const cases = CASES.filter(({ needs }) => /^(tree-classifier|adaboost|samme)$/.test(needs[0]));
  const reportUnder = (choose) =>
    reportOn(
      (question) => {
        const { model, refused } = ownAnswer(question);
        const labelled = (node) =>
          node.split ? { split: node.split } : { value: leafOf(model.classes, choose(node.value)) };
        return model ? { model: mapNodes(model, labelled) } : { refused };
      },
      {},
      { cases, isSelection: true },
    );
  const report = await reportUnder(majority);
  expect(faultsOf(report)).toEqual([]);
  expect(report.cases.filter(({ replayed }) => replayed).length).toBeGreaterThan(100);
  const { causes } = await reportUnder((shares) => shares.indexOf(Math.min(...shares)));
  expect(causes.map(({ equation }) => equation)).toContain('statistics/majority');
});
