// Stumps of XGBoost's exact method, on values that float32 can hardly tell apart.
import { describe, expect, it } from 'vitest';
import { audit, fit } from '../../../src/index.ts';
import { float32Below } from '../../../src/libraries/xgboost/prediction.ts';

/** The right stump, with the threshold that XGBoost would state for x < s. */
function stumpAt(values: number[], s: number, changes = {}) {
  const data = { features: values.map((x) => [x]), targets: values.map((_, i) => Number(i > 1)) };
  const model = fit('second-order-regressor', data, { nEstimators: 1, maxDepth: 1 });
  Object.assign(model, { library: 'xgboost', libraryVersion: '3.4.2' });
  Object.assign(model.rounds[0].trees[0].nodes[0].split, { threshold: float32Below(s) }, changes);
  return { model, data };
}

const reportOn = ({ model, data }) => audit(model, data);

it('allows a threshold the rounding of subnormal numbers, and no more', () => {
  const gap = 2 ** -149;
  const values = [0, 0, 71 * gap, 71 * gap];
  expect(reportOn(stumpAt(values, 36 * gap)).findings).toEqual([]);
  expect(reportOn(stumpAt(values, 40 * gap)).findings).toMatchObject([
    { equation: 'cart/threshold' },
  ]);
});

describe('a cut at the lower of two neighbouring numbers', () => {
  const LOW = 2 ** 24;
  const VALUES = [LOW, LOW, LOW + 2, LOW + 2, NaN, NaN];
  const namesIn = (stump) => [...new Set(reportOn(stump).findings.map(({ bug }) => bug?.versions))];

  it('is a known bug', () => {
    expect(namesIn(stumpAt(VALUES, LOW))).toEqual(['XGBoost 1.4 and later']);
    expect(namesIn(stumpAt(VALUES, LOW + 2))).toEqual([]);
  });

  it.each([
    ['a number lies between', stumpAt(VALUES.with(2, LOW + 4).with(3, LOW + 4), LOW)],
    ['no value is missing', stumpAt(VALUES.slice(0, 4), LOW)],
    ['missing values go left', stumpAt(VALUES, LOW, { missing: 'left' })],
  ])('is none if %s', (_, stump) => {
    expect(namesIn(stump)).toEqual([undefined]);
  });
});
