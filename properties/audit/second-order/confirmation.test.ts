// Each clause of spec/second-order.md#recovered-draws, on rounds and findings that are given by hand.
import { describe, expect, it } from 'vitest';
import { confirmedDraws } from '../../../src/audit/second-order/confirmation.ts';
import { WRONG_COUNT } from '../../../src/audit/wrong-data.ts';

const LEAF = { equation: 'second-order/leaf', node: 1 };
const GAIN = { equation: 'second-order/split-gain', node: 0 };
const sums = (node: number) => ({ equation: 'second-order/sums', node, message: 'H' });
const count = (node: number) => ({ ...sums(node), message: WRONG_COUNT });
const best = (expected: number) => ({ equation: 'second-order/best-split', node: 0, expected });

/** A tree whose nodes all store these figures, and drew one feature in a thousand. */
function tree(stored = {}, { splits = 1, leaf = stored, covered = true } = {}) {
  const nodes = [...Array(splits).fill({ split: { feature: 0 }, ...stored }), leaf, leaf];
  return { nodes, featuresAt: () => [0], scope: { covers: { splits: covered } } };
}

function round(trees, ...findings) {
  return { trees: [trees].flat(), findings: findings.map((each) => ({ tree: 0, ...each })) };
}

function trusted(rounds, { form = 'residual', growth = { subsample: 0.5 }, draws = 'rows' } = {}) {
  const findings = rounds.flatMap((each, i) => each.findings.map((f) => ({ ...f, round: i + 1 })));
  const model = { features: Array(1000), parameters: { growth } };
  const context = {
    model,
    problem: { objective: { form } },
    profile: {},
    log: { findings },
    draws,
  };
  return confirmedDraws(context, rounds);
}

const SOUND = round(tree());
const WITH_H = tree({ curvature: 1 });

describe('rows are confirmed', () => {
  it('if there is no finding, or no sample', () => {
    expect(trusted([SOUND])).toBe('rows');
    expect(trusted([round(tree(), LEAF)], { growth: {} })).toBe('rows');
    expect(trusted([round(tree(), LEAF)])).toBe('none');
  });

  it("by a root's H after round 1, if h depends on the score", () => {
    const varied = { form: 'two-class' };
    const faulty = round([tree(), WITH_H], LEAF);
    expect(trusted([SOUND, faulty], varied)).toBe('rows');
    expect(trusted([SOUND, faulty])).toBe('none');
    expect(trusted([faulty, SOUND], varied)).toBe('none');
    expect(trusted([SOUND, round(tree(), LEAF)], varied)).toBe('none');
    expect(trusted([SOUND, round(WITH_H, LEAF, sums(0))], varied)).toBe('none');
  });

  it.each([
    ['its H', round(WITH_H), 'rows'],
    ['its counts', round(tree({ rows: 1 }), LEAF), 'rows'],
    ['a tree without sums', round([WITH_H, tree()]), 'none'],
    ['a leaf without sums', round(tree({ curvature: 1 }, { leaf: {} })), 'none'],
    ['a wrong sum', round(WITH_H, LEAF, sums(1)), 'none'],
  ])('by the sums of all other rounds, when one has %s', (_, other, expected) => {
    expect(trusted([round(tree(), sums(1)), round(WITH_H), other])).toBe(expected);
  });

  it.each([
    [[LEAF], 'rows'],
    [[best(9)], 'rows'],
    [[{ ...GAIN, tree: 0 }], 'rows'],
    [[{ ...GAIN, tree: 1 }], 'none'],
    [[GAIN, best(2.000018)].map((each) => ({ ...each, tree: 1 })), 'rows'],
    [[GAIN, best(2.000022)].map((each) => ({ ...each, tree: 1 })), 'none'],
  ])("by the second root's stored gain of 2, under the findings %j", (findings, expected) => {
    expect(trusted([round([tree(), tree({ gain: 2 })], ...findings)])).toBe(expected);
  });

  it('by no gain that the audit could not check', () => {
    expect(trusted([round(tree({ gain: 2 }, { covered: false }), LEAF)])).toBe('none');
  });

  const counted = (splits: number) => tree({ rows: 1 }, { splits, leaf: {} });

  it('by the counts of ten splits in other rounds, though H is wrong', () => {
    const faulty = round(counted(1), sums(0), count(1));
    expect(trusted([faulty, round(counted(5), sums(0)), round(counted(5))])).toBe('rows');
    expect(trusted([faulty, round(counted(5)), round(counted(4))])).toBe('none');
    expect(trusted([faulty, round(counted(10)), SOUND])).toBe('none');
    expect(trusted([faulty, round(counted(10)), round(counted(1), LEAF, count(1))])).toBe('none');
    expect(trusted([round(counted(1), count(0)), round(counted(10))])).toBe('none');
  });

  it("by the last round's own counts too", () => {
    expect(trusted([round(counted(10), sums(0))])).toBe('rows');
    expect(trusted([round(counted(10)), round(counted(1), sums(0), count(1))])).toBe('none');
  });
});

it('features are confirmed only by the rounds from the first finding on', () => {
  const settings = { growth: { colsampleBytree: 0.001 }, draws: 'rows and features' };
  const faulty = round(tree(), LEAF);
  expect(trusted([faulty, SOUND, SOUND, SOUND], settings)).toBe('rows and features');
  expect(trusted([SOUND, SOUND, faulty, SOUND], settings)).toBe('rows');
  expect(trusted([faulty], { ...settings, draws: 'none' })).toBe('none');
});
