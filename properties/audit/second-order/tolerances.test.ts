// The numbered rules of spec/second-order.md#tolerances, with errors large enough to work by hand.
import { describe, expect, it } from 'vitest';
import { around } from '../../../src/audit/range.ts';
import { derivativesOf } from '../../../src/audit/second-order/derivatives.ts';
import { asStored, sumsOf } from '../../../src/audit/second-order/ranges.ts';
import { startError } from '../../../src/audit/second-order/start.ts';
import { rootOf } from '../../libraries/nodes.ts';

const NONE = { values: 0, scores: 0, sums: 0, printed: 0, ties: 0, padding: 0 };
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 12));
const ends = ({ low, high }) => [low, high];

describe('a row with w = 3, y = 1, f = −4, g = −0.25 and h = 0.5', () => {
  function derivatives({ form = 'two-class', parameters = {}, own, k = 0, w = 3, ...errors }) {
    const { drift = 0, weightError = 0, ...rounding } = errors;
    const state = {
      set: { weights: [w, w], targets: [1, 1] },
      scores: Array(form === 'multinomial' ? 2 : 1).fill([-4, -4]),
      loss: { gradient: () => -0.25, curvature: () => 0.5 },
      objective: { form },
    };
    const profile = { departures: [], derivatives: () => own };
    const precision = { rounding: { ...NONE, ...rounding }, drift, weightError };
    return derivativesOf({ parameters }, state, k, profile, precision);
  }

  it.each([
    [{ values: 1 }, 3, 6],
    [{ weightError: 1 }, 0.75, 1.5],
    [{ printed: 1 }, 0, 0],
    [{ printed: 1, parameters: { huberDelta: 9 } }, 0.75, 1.5],
    [{ printed: 2, parameters: { growth: { curvatureShift: 3 } } }, 0, 9],
    [{ printed: 2, parameters: { tweedieVariancePower: 1.5 } }, 9, 9 * 2.25],
    [{ drift: 2 }, 6, 6],
    [{ drift: 2, form: 'residual', w: 1.5 }, 3, 0],
    [{ padding: 2 }, 0, 8],
    [{ padding: 2, form: 'residual' }, 0, 0],
    [{ scores: 2 }, 18, 18],
    [{ scores: 2, form: 'residual' }, 0, 0],
    [{ scores: 2, form: 'log-link' }, 120, 120],
    [{ scores: 2, form: 'pairs' }, 120, 120],
    [{ scores: 2, form: 'multinomial', k: 1 }, 22.5, 45],
    [{ own: { gradient: () => 1, error: () => 2 } }, 6, 6],
  ])('under %o has the errors %s and %s', (settings, ofGradient, ofCurvature) => {
    const { gradientErrors, curvatureErrors } = derivatives(settings);
    expect([gradientErrors[0], curvatureErrors[0]]).toEqual([ofGradient, ofCurvature]);
  });

  it('adds, with its twin, m times the error of a sum to every node', () => {
    expect(derivatives({ sums: 3 }).sumErrors).toEqual({ gradient: 9, curvature: 18 });
  });
});

describe('a node with G = −8 and H = 2', () => {
  const nodeOf = (more, row = {}) => rootOf([{ x: 0, g: -8, h: 2, ...row }], more);

  it('adds the errors of its rows to those of the sums, and has no negative H', () => {
    const { tree } = nodeOf({ sumErrors: { gradient: 2, curvature: 2 } }, { dg: 1, dh: 1 });
    const curvature = { value: 2, low: 0, high: 5 };
    expect(sumsOf(tree, [0])).toEqual({ rows: 1, gradient: around(-8, 3), curvature, mass: 8 });
  });

  it.each([
    [{}, { dg: 2, dh: 1 }, [2, 10], [12, 100]],
    [{}, { dg: 10 }, [-1, 9], [0, 162]],
    [{ rounding: { values: 1 / 16 } }, {}, [3, 5], [24, 40]],
    [{ rounding: { printed: 0.5 }, growth: { lambda: 2 } }, {}, [1.6, 8 / 3], [12.8, 64 / 3]],
    [{ rounding: { printed: 0.5 }, growth: { alpha: 4 } }, {}, [1, 3], [2, 18]],
    [{ rounding: { printed: 0.5 }, growth: { maxDeltaStep: 9 } }, {}, [4, 4], [16, 48]],
  ])('under %j and %j has its value in %j and its score in %j', (more, row, value, score) => {
    const { ranges, sums } = nodeOf(more, row);
    expect(ends(ranges.value(sums))).toEqual(near(...value));
    expect(ends(ranges.score(sums))).toEqual(near(...score));
  });

  it('has the drift in its leaf only with a folded start', () => {
    const more = { drift: 0.5, rounding: { printed: 1 / 8 }, growth: { learningRate: 0.5 } };
    const [plain, folded] = [0, 10].map((start) => nodeOf({ ...more, folded: start }));
    expect(plain.ranges.leaf(plain.sums)).toEqual(around(2, 0.5));
    expect(folded.ranges.leaf(folded.sums)).toEqual(around(12, 1));
  });

  it('is stored with one more rounding, and two of the printing', () => {
    const { tree } = nodeOf({ rounding: { values: 0.25, printed: 0.125 } });
    expect(asStored(tree, around(8))).toEqual(around(8, 4));
  });

  it('says too little once the error of H exceeds 1% of H + λ', () => {
    const isBlurred = (dh: number) => nodeOf({ growth: { lambda: 98 } }, { dh }).isBlurred;
    expect([1, 1.01].map(isBlurred)).toEqual([false, true]);
  });

  it('wants a child beyond doubt to be heavier by the error of H, if there is a limit', () => {
    const least = (minChildWeight: number, beyondDoubt: boolean) =>
      nodeOf({ growth: { minChildWeight } }, { dh: 0.25 }).leastChild(beyondDoubt).weight;
    expect([least(1, false), least(1, true), least(0, true)]).toEqual([1, 1.25, 0]);
  });
});

it.each([
  ['residual', 2, undefined, 5],
  ['residual', 2, [-3, 1], 8],
  ['log-link', -2, undefined, 3],
  ['two-class', 2, undefined, 3 + Math.exp(2)],
])('under the form %s, a start of %i with the offsets %j has the size %s', (form, f, o, size) => {
  const problem = { objective: { form }, set: { targets: [-5, 1], offsets: o } };
  expect(startError(problem, [f], { values: 2, sums: 3 })).toBeCloseTo(14 * size, 10);
});
