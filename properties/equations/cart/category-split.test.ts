import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  categoryGoesLeft,
  categoryTest,
  type CategoryRule,
} from '../../../src/equations/cart/category-split.ts';
import type { Side } from '../../../src/equations/cart/missing-side.ts';
import { goesLeft, partition } from '../../../src/equations/cart/partition.ts';
import { forAll } from '../../assertions.ts';

const CODES = [0, 1, 2, 3, 4];
const side = fc.constantFrom<Side>('left', 'right');
const rules = fc.record<CategoryRule>({
  kind: fc.constant('category'),
  categories: fc.subarray(CODES),
  listed: side,
  missing: side,
});

it(
  'parts the categories as listing all the others for the other side does',
  forAll(rules, (rule) => {
    const categories = CODES.filter((code) => !rule.categories.includes(code));
    const mirrored: CategoryRule = {
      ...rule,
      categories,
      listed: rule.listed === 'left' ? 'right' : 'left',
    };
    for (const x of [...CODES, NaN])
      expect(categoryGoesLeft(mirrored, x)).toBe(categoryGoesLeft(rule, x));
  }),
);

it(
  'is a threshold split when it lists the lowest codes on the left',
  forAll(fc.constantFrom(...CODES), side, (threshold, missing) => {
    const categories = CODES.slice(0, threshold + 1);
    for (const x of [...CODES, NaN]) {
      expect(goesLeft({ kind: 'category', categories, listed: 'left', missing }, x)).toBe(
        goesLeft({ kind: 'threshold', threshold, missing }, x),
      );
    }
  }),
);

it('sends the listed categories to their side, and all others away from it', () => {
  const sidesUnder = (listed) =>
    [2, 5, 3, NaN].map((x) =>
      goesLeft({ kind: 'category', categories: [2, 5], listed, missing: 'left' }, x),
    );
  expect(sidesUnder('left')).toEqual([true, true, false, true]);
  expect(sidesUnder('right')).toEqual([false, false, true, true]);
});

it(
  'parts many values as it does each one',
  forAll(fc.tuple(rules, fc.subarray([-1, 0.5, 1023, 1024])), ([ofCodes, others]) => {
    const rule = { ...ofCodes, categories: [...ofCodes.categories, ...others] };
    const values = [...CODES, NaN, -1, 0.5, 1023, 1024, 1025];
    const sides = values.map((x) => categoryGoesLeft(rule, x));
    expect(values.map(categoryTest(rule))).toEqual(sides);
    const rows = Int32Array.from(values.keys());
    const lefts = partition(rows, rule, Float64Array.from(values), rows.slice());
    expect([...rows.subarray(0, lefts)]).toEqual([...values.keys()].filter((row) => sides[row]));
  }),
);
