import { expect, it } from 'vitest';
import {
  reportOn,
  SECOND_ORDER_CASES,
  showingModel,
  showingPredictions,
  swapped,
} from './swapping.ts';

const equation = (id, right, other) => [id, `equations/${id}`, right, other];
const cart = (id, file, right, other) => [id, `trees/${file}`, right, other];

/** Each fault: the id that the diagnosis must lead with, and the swap that makes it. */
// prettier-ignore
const WRONG = {
  'Gini without its factor 2': equation('cart/gini', '2 * pairs', 'pairs'),
  'entropy in nats': equation('cart/entropy', 'nats / Math.LN2', 'nats'),
  'a gain over the lighter side only': ['cart/best-split', 'equations/cart/squared-gain', '(weight * otherWeight)', '(weight * weight)'],
  'children that are not weighted': ['cart/best-split', 'trees/criteria/classes', 'sums[at + WEIGHT] * impurityOf(sums, at)', '(weight / 2) * impurityOf(sums, at)'],
  'a leaf mean that ignores weights': equation('cart/region-value', 'weightedMean(targets, weights, total)', 'sum(targets) / targets.length'),
  'the last feature never searched': cart('cart/best-split', 'feature-sample', '[...columns.keys()]', '[...columns.keys()].slice(0, Math.max(1, count - 1))'),
  'one level too deep': cart('cart/stopping-rules', 'limits', 'parameters.maxDepth ?? Infinity', '(parameters.maxDepth ?? Infinity) + 1'),
  'minSamplesSplit off by one': cart('cart/stopping-rules', 'cart', 'rows.length < limits', 'rows.length <= limits'),
  'minSamplesLeaf off by one': cart('cart/candidates', 'limits', 'rows(parameters.minSamplesLeaf)', 'rows(parameters.minSamplesLeaf) + 1'),
  'a leaf too many': cart('cart/growing', 'grow', 'leaves < grower.maxLeafNodes', 'leaves <= grower.maxLeafNodes'),
  'depth first under a leaf limit': cart('cart/growing', 'open-leaves', 'maxLeafNodes === Infinity', 'true'),
  'pruning at twice the price': ['cart/pruning', 'equations/cart/cost-complexity', 'alpha * leafCount', '2 * alpha * leafCount'],
  'row weights ignored': ['conventions/weights', 'algorithms/training-set', 'weight / heaviest', 'Number(weight > 0)'],
  'the error as a share of rows': equation('adaboost/weighted-error', '(logWeights);', '(logWeights).fill(-Math.log(logWeights.length));'),
  'α from log₂': ['adaboost/learner-weight', 'algorithms/adaboost/adaboost', 'learningRate * learnerWeight', 'Math.LOG2E * learningRate * learnerWeight'],
  'α without the rate': ['adaboost/learner-weight', 'algorithms/adaboost/adaboost', 'learningRate * learnerWeight', 'learnerWeight'],
  'half the step in the weights': ['adaboost/weight-update', 'algorithms/adaboost/adaboost', '    weightUpdate,\n', '    weightUpdate: (logs, right, alpha) => weightUpdate(logs, right, alpha / 2),\n'],
  'ln K for ln(K − 1)': equation('samme/learner-weight', 'classCount - 1)', 'classCount)'),
  'the rate not on ln(K − 1)': equation('samme/learner-weight', '(logOdds + Math.log(classCount - 1))', 'logOdds + Math.log(classCount - 1)'),
  "AdaBoost's update in SAMME": equation('samme/weight-update', '+= alpha', '+= 2 * alpha'),
  'votes counted, not weighed': equation('samme/vote', '+= alpha', '+= 1'),
  'chance taken as ½': ['samme/algorithm', 'algorithms/adaboost/reweighting', '1 - 1 / classCount', '0.5'],
  'the start left out of predictions': ['gbdt/additive-model', 'model/families/gbdt', 'const { start, parameters } = model;', 'const { parameters } = model, start = model.start.map(() => 0);'],
  'scores updated without the rate': ['gbdt/update', 'algorithms/gbdt/stagewise', 'columns, parameters.learningRate)', 'columns, 1)'],
  'a round too few': ['gbdt/algorithm', 'algorithms/gbdt/stagewise', 'round <= parameters.nEstimators', 'round <= Math.max(1, parameters.nEstimators - 1)'],
  'leaves left as mean gradients': ['losses/absolute/leaf', 'algorithms/gbdt/stagewise', 'tree.nodes[leaf].value = loss.leaf(rows, k);', ''],
  'a start at the median for squared loss': ['losses/squared/start', 'losses/squared', 'weightedMean(lessOffsets(rows), rows.weights)', 'rows.targets.toSorted()[(rows.targets.length - 1) >> 1]'],
  'a mean in the leaves of absolute loss': ['losses/absolute/leaf', 'losses/absolute', 'weightedQuantile(residuals, weights, MEDIAN)', 'residuals.reduce((sum, e, i) => sum + weights[i] * e, 0) / weights.reduce((sum, w) => sum + w)'],
  'residuals for their signs': equation('losses/absolute/gradient', 'Math.sign(residual)', 'residual'),
  'the median in quantile leaves': ['losses/quantile/leaf', 'losses/quantile', 'weightedQuantile(residuals, weights, level)', 'weightedQuantile(residuals, weights, 0.5)'],
  "Huber's leaf without its step": equation('losses/huber/leaf', 'median - weightedMean(gradients, weights)', 'median'),
  'half the log-odds as the start': equation('losses/binomial/start', 'return Math.log(weightOf(1)) - Math.log(weightOf(-1))', 'return Math.log(weightOf(1) / weightOf(-1)) / 2'),
  'p for p (1 − p)': ['losses/binomial/leaf', 'equations/losses/binomial/curvature', ' * sigmoid(-score)', ''],
  'the whole log-odds for exponential loss': equation('losses/exponential/start', '0.5 * binomialStart', 'binomialStart'),
  'no (K − 1) / K': equation('losses/multinomial/leaf', '((classCount - 1) / classCount) * ', ''),
  'shares for log shares': equation('losses/multinomial/start', '.map(Math.log)', ''),
};

it.each(Object.entries(WRONG))('catches and names %s', async (_, [id, ...swap]) => {
  const answer = await swapped(swap);
  const report = await reportOn(
    (question) => showingModel(answer(question)),
    {},
    { isSelection: true },
  );
  expect([report.verdict, report.causes[0]?.equation]).toEqual(['fail', id]);
});

// prettier-ignore
const WRONG_SECOND_ORDER = {
  'leaves without the rate': ['second-order/leaf', 'trees/second-order', 'learningRate * region.value()', 'region.value()'],
  'maxDeltaStep ignored': ['second-order/split-gain', 'algorithms/second-order/settings', 'maxDeltaStep === 0 ? null : maxDeltaStep', 'null'],
  'the gain halved': equation('second-order/split-gain', 'leftScore + rightScore - nodeScore', '(leftScore + rightScore - nodeScore) / 2'),
  'weights scaled to a largest of 1': ['second-order/sums', 'algorithms/second-order/fit', '{ ...prepared.set, weights: givenWeights(data, prepared) }', 'prepared.set'],
  'the factor 3 on multiclass curvature': ['second-order/sums', 'equations/second-order/curvature-factor', 'scoreCount / (scoreCount - 1)', '3'],
  'minChildWeight ignored': ['second-order/limits', 'trees/second-order', 'leastTiedWith(minChildWeight)', '0'],
  'γ doubled': ['second-order/growing', 'algorithms/second-order/settings', '    gamma,\n', '    gamma: 2 * gamma,\n'],
  'level by level for best first': ['second-order/growing', 'algorithms/second-order/settings', "parameters.growPolicy === 'depthwise'", 'true'],
  'categories in the order of G': ['second-order/best-split', 'equations/second-order/category-order', ' / curvatures[k]', ''],
};

it.each(Object.entries(WRONG_SECOND_ORDER))('catches and names %s', async (_, [id, ...swap]) => {
  const answer = await swapped(swap);
  const reportBy = (showing) =>
    reportOn(
      (question) => showing(answer(question)),
      {},
      { cases: SECOND_ORDER_CASES, isSelection: true },
    );
  const report = await reportBy(showingModel);
  expect([report.verdict, report.causes[0]?.equation]).toEqual(['fail', id]);
  expect((await reportBy(showingPredictions)).verdict).toBe('fail');
});

it('recognises a known mistake from predictions alone', async () => {
  const answer = await swapped(WRONG['the rate not on ln(K − 1)'].slice(1));
  const conventions = { voteProbability: 'summed' };
  const report = await reportOn((question) => showingPredictions(answer(question)), {
    conventions,
  });
  expect(report.causes[0]).toMatchObject({
    equation: 'samme/learner-weight',
    mistake: { description: 'the learning rate is not applied to ln(K − 1)' },
  });
});
