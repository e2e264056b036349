import { describe, expect, it } from 'vitest';
import {
  CASES,
  casesOf,
  faultsOf,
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

/** A fit lists only the first of its best splits. */
const listingTies = (file) => [`trees/${file}`, 'firstOnly: true', 'firstOnly: false'];

const in32 = (file, text) => [
  `equations/${file}`,
  `return ${text};`,
  `return Math.fround(${text});`,
];

/** Each program: what it declares, a convention that it must be told of, and the swaps that make it. */
// prettier-ignore
const RIGHT = {
  'the last of tied splits': [{}, 'tieOrder', amongTies('ties.length - 1'), listingTies('cart')],
  'random ties': [{}, 'tieOrder', amongTies('(globalThis.turn = ((globalThis.turn ?? 1) * 48271) % 2147483647) % ties.length'), listingTies('cart')],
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
    ['algorithms/adaboost/adaboost', '    weightUpdate,\n', '    weightUpdate: sammeWeightUpdate,\n'],
    ['model/families/voting', 'bothClasses(probability)', 'bothClasses((f) => probability(f / 2))']],
  'no split without a gain': [{}, 'zeroGain', ['equations/cart/best-split', 'best === -Infinity', 'best <= 1e-12 * impurity']],
  'the upper quantile': [{}, 'quantile', ['equations/statistics/weighted-quantile', 'leastTiedWith(level * sum(weights))', 'Math.min(level * (1 + 1e-10), 1 - 1e-10) * sum(weights)']],
  'a zero residual as positive': [{}, 'zeroResidual', ['equations/losses/absolute/gradient', '-Math.sign(residual)', 'residual >= 0 ? -1 : 1']],
};

// prettier-ignore
const RIGHT_SECOND_ORDER = {
  'the last of tied splits': [{}, 'tieOrder', amongTies('ties.length - 1'), listingTies('second-order')],
  'thresholds at the lower value': [{}, 'threshold', ['trees/candidates', 'edge = threshold(lower, upper)', 'edge = lower']],
  'the factor 2 on multiclass curvature': [{}, 'multiclassCurvature', ['equations/second-order/curvature-factor', 'scoreCount / (scoreCount - 1)', '2']],
  'bins of its own': [{}, 'bins', ['algorithms/second-order/settings', 'weights, maxBin', 'weights, maxBin + 1'],
    ['conformance/own-adapter', 'return { outputs, model', 'return { bins: evaluation.model.bins, outputs, model']],
};

/** The programs whose swap is in one algorithm only. */
const OWN_ALGORITHMS = {
  'α doubled': /^adaboost$/,
  'the upper quantile': /^gbdt-regressor$/,
  'a zero residual as positive': /^gbdt-regressor$/,
  'the factor 2 on multiclass curvature': /^second-order-classifier$/,
};

describe.each([
  ['first', CASES, RIGHT],
  ['second', SECOND_ORDER_CASES, RIGHT_SECOND_ORDER],
])('a correct program of the %s order', (_, all, programs) => {
  it.each(Object.entries(programs))('passes with %s', async (name, [declared, named, ...swaps]) => {
    const answer = await swapped(...swaps);
    const cases = name in OWN_ALGORITHMS ? casesOf(OWN_ALGORITHMS[name]) : all;
    for (const showing of [showingModel, showingPredictions]) {
      const shown = ({ bins, ...rest }) => ({ bins, ...showing(rest) });
      // The ladders read no model, so once is enough.
      const options = { cases, isSelection: showing === showingModel };
      const report = await reportOn((question) => shown(answer(question)), declared, options);
      expect(faultsOf(report)).toEqual([]);
      expect(report.passed / cases.length).toBeGreaterThan(0.81);
      // Predictions are the same under either factor.
      if (named && (showing === showingModel || named !== 'alphaFactor')) {
        expect(report.departures.map(({ convention }) => convention)).toContain(named);
      }
    }
  });
});
