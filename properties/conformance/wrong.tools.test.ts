import { describe, expect, it } from 'vitest';
import {
  casesOf,
  misreading,
  reportOn,
  SECOND_ORDER_CASES,
  showingModel,
  showingPredictions,
  swapped,
} from './swapping.ts';

const equation = (id, right, other) => [id, `equations/${id}`, right, other];
const cart = (id, file, right, other) => [id, `trees/${file}`, right, other];
const plusOne = (name) => (given) => (given[name] >= 1 ? { [name]: given[name] + 1 } : {});

// Each fault has the id that the diagnosis must lead with, and then a program or the swap that makes one.
const programOf = (made) => (made.length === 1 ? made[0] : swapped(made));

// prettier-ignore
const OF_TREES = {
  'Gini without its factor 2': equation('cart/gini', '2 * pairs', 'pairs'),
  'entropy in nats': equation('cart/entropy', 'nats / Math.LN2', 'nats'),
  'a gain over the lighter side only': ['cart/best-split', 'equations/cart/squared-gain', '(weight * otherWeight)', '(weight * weight)'],
  'children that are not weighted': ['cart/split-gain', 'trees/criteria/class-scoring', 'weight * this.#measure.of', '(this.weight / 2) * this.#measure.of'],
  'a leaf mean that ignores weights': equation('cart/region-value', 'weightedMean(targets, weights, total)', 'sum(targets) / targets.length'),
  'the last feature never searched': cart('cart/best-split', 'feature-sample', 'return allFeatures', 'return allFeatures.slice(0, Math.max(1, count - 1))'),
  'one level too deep': ['cart/stopping-rules', misreading(plusOne('maxDepth'))],
  'minSamplesSplit off by one': ['cart/stopping-rules', misreading(plusOne('minSamplesSplit'))],
  'minSamplesLeaf off by one': ['cart/candidates', misreading(plusOne('minSamplesLeaf'))],
  'a leaf too many': ['cart/growing', misreading(plusOne('maxLeafNodes'))],
  'depth first under a leaf limit': cart('cart/growing', 'open-leaves', 'maxLeafNodes === Infinity', 'true'),
  'pruning at twice the price': ['cart/pruning', 'equations/cart/cost-complexity', 'alpha * leafCount', '2 * alpha * leafCount'],
  'row weights ignored': ['conventions/weights', 'algorithms/training-set', 'weight / heaviest', 'Number(weight > 0)'],
};

// prettier-ignore
const OF_VOTES = {
  'the error as a share of rows': equation('adaboost/weighted-error', 'agreements, -1)', 'agreements, -1).fill(-Math.log(logWeights.length))'),
  'α from log₂': ['adaboost/learner-weight', 'algorithms/adaboost/adaboost', 'learningRate * learnerWeight', 'Math.LOG2E * learningRate * learnerWeight'],
  'α without the rate': ['adaboost/learner-weight', 'algorithms/adaboost/adaboost', 'learningRate * learnerWeight', 'learnerWeight'],
  'half the step in the weights': ['adaboost/weight-update', 'algorithms/adaboost/adaboost', '    weightUpdate,\n', '    weightUpdate: (logs, right, alpha) => weightUpdate(logs, right, alpha / 2),\n'],
  'ln K for ln(K − 1)': equation('samme/learner-weight', 'classCount - 1)', 'classCount)'),
  'the rate not on ln(K − 1)': equation('samme/learner-weight', '(logOdds + Math.log(classCount - 1))', 'logOdds + Math.log(classCount - 1)'),
  "AdaBoost's update in SAMME": equation('samme/weight-update', '+= alpha', '+= 2 * alpha'),
  'votes counted, not weighed': equation('samme/vote', '+= alpha', '+= 1'),
  'chance taken as ½': ['samme/algorithm', 'algorithms/adaboost/reweighting', '1 - 1 / classCount', '0.5'],
};

// prettier-ignore
const OF_REGRESSION = {
  'the start left out of predictions': ['gbdt/additive-model', 'model/families/gbdt', 'const { start, parameters } = model;', 'const { parameters } = model, start = model.start.map(() => 0);'],
  'scores updated without the rate': ['gbdt/update', 'algorithms/gbdt/stagewise', 'columns, parameters.learningRate)', 'columns, 1)'],
  'a round too few': ['gbdt/algorithm', misreading(({ nEstimators }) => ({ nEstimators: Math.max(1, nEstimators - 1) }))],
  'leaves left as mean gradients': ['losses/absolute/leaf', 'algorithms/gbdt/stagewise', 'tree.nodes[leaf].value = loss.leaf(rows, k);', ''],
  'a start at the median for squared loss': ['losses/squared/start', 'losses/squared', 'weightedMean(lessOffsets(rows), rows.weights)', 'rows.targets.toSorted()[(rows.targets.length - 1) >> 1]'],
  'a mean in the leaves of absolute loss': ['losses/absolute/leaf', 'losses/absolute', 'weightedQuantile(residuals, weights, MEDIAN)', 'residuals.reduce((sum, e, i) => sum + weights[i] * e, 0) / weights.reduce((sum, w) => sum + w)'],
  'residuals for their signs': equation('losses/absolute/gradient', 'Math.sign(residual)', 'residual'),
  'the median in quantile leaves': ['losses/quantile/leaf', 'losses/quantile', 'weightedQuantile(residuals, weights, level)', 'weightedQuantile(residuals, weights, 0.5)'],
  "Huber's leaf without its step": equation('losses/huber/leaf', 'median - weightedMean(gradients, weights)', 'median'),
};

// prettier-ignore
const OF_CLASSIFICATION = {
  'half the log-odds as the start': equation('losses/binomial/start', 'return Math.log(weightOf(1)) - Math.log(weightOf(-1))', 'return Math.log(weightOf(1) / weightOf(-1)) / 2'),
  'p for p (1 − p)': ['losses/binomial/leaf', 'equations/losses/binomial/curvature', 'power / (1 + power) / (1 + power)', '1 / (1 + Math.exp(-score))'],
  'the whole log-odds for exponential loss': equation('losses/exponential/start', '0.5 * binomialStart', 'binomialStart'),
  'no (K − 1) / K': equation('losses/multinomial/leaf', '((classCount - 1) / classCount) * ', ''),
  'shares for log shares': equation('losses/multinomial/start', '.map(Math.log)', ''),
};

describe.each([
  [/^tree-/, OF_TREES],
  [/^(adaboost|samme)$/, OF_VOTES],
  [/^gbdt-regressor$/, OF_REGRESSION],
  [/^gbdt-classifier$/, OF_CLASSIFICATION],
])('on the cases of %s', (algorithms, faults) => {
  it.each(Object.entries(faults))('catches and names %s', async (_, [id, ...made]) => {
    const answer = await programOf(made);
    const options = { cases: casesOf(algorithms), isSelection: true };
    const report = await reportOn((question) => showingModel(answer(question)), {}, options);
    expect([report.verdict, report.causes[0]?.equation]).toEqual(['fail', id]);
  });
});

// prettier-ignore
const OF_SECOND_ORDER = {
  'leaves without the rate': ['second-order/leaf', 'trees/second-order', 'learningRate * region.value()', 'region.value()'],
  'maxDeltaStep ignored': ['second-order/split-gain', misreading(() => ({ maxDeltaStep: 0 }))],
  'the gain halved': equation('second-order/split-gain', 'leftScore + rightScore - nodeScore', '(leftScore + rightScore - nodeScore) / 2'),
  'weights scaled to a largest of 1': ['second-order/sums', 'algorithms/second-order/fit', '{ ...prepared.set, weights: givenWeights(data, prepared) }', 'prepared.set'],
  'the factor 3 on multiclass curvature': ['second-order/sums', 'equations/second-order/curvature-factor', 'scoreCount / (scoreCount - 1)', '3'],
  'minChildWeight ignored': ['second-order/limits', misreading(() => ({ minChildWeight: 0 }))],
  'γ doubled': ['second-order/growing', misreading(({ gamma }) => ({ gamma: 2 * gamma }))],
  'level by level for best first': ['second-order/growing', misreading(() => ({ growPolicy: 'depthwise' }))],
  'categories in the order of G': ['second-order/best-split', 'equations/second-order/category-order', ' / curvatures[k]', ''],
};

it.each(Object.entries(OF_SECOND_ORDER))('catches and names %s', async (_, [id, ...made]) => {
  const answer = await programOf(made);
  const options = { cases: SECOND_ORDER_CASES, isSelection: true };
  const reportBy = (showing) => reportOn((question) => showing(answer(question)), {}, options);
  const { verdict, causes } = await reportBy(showingModel);
  expect([verdict, causes[0]?.equation]).toEqual(['fail', id]);
  expect((await reportBy(showingPredictions)).verdict).toBe('fail');
});

it('recognises a known mistake from predictions alone', async () => {
  const answer = await swapped(OF_VOTES['the rate not on ln(K − 1)'].slice(1));
  const report = await reportOn(
    (question) => showingPredictions(answer(question)),
    { conventions: { voteProbability: 'summed' } },
    { cases: casesOf(/^samme$/) },
  );
  expect(report.causes[0]).toMatchObject({
    equation: 'samme/learner-weight',
    mistake: { description: 'the learning rate is not applied to ln(K − 1)' },
  });
});

it('does not take a fault on tables of two rows for an ordinary scale', async () => {
  const answer = misreading(plusOne('minSamplesSplit'));
  const options = { cases: casesOf(/^tree-classifier$/), isSelection: true };
  const report = await reportOn((question) => showingPredictions(answer(question)), {}, options);
  const twoRows = report.cases.find(({ id }) => id === 'trees/scales/timestamps');
  expect([report.verdict, twoRows.status]).toEqual(['fail', 'skipped']);
  expect(report.conventions.scale).toBeUndefined();
});
