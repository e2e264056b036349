import { expect, it } from 'vitest';
import { kdTree } from '../../src/numerics/kd-tree.ts';

const side = (from: number, to: number, low: number, high: number, split?) => ({
  node: { from, to, split },
  values: { low, high },
});

it('parts the rows at the mean of the feature that varies most among them, down to the size of a leaf', () => {
  const columns = [Float64Array.of(3, 1, 2, 0, 4), Float64Array.of(20, 0, 21, 1, 20)];
  const upper = {
    feature: 0,
    values: { low: 2, high: 4 },
    below: side(2, 3, 2, 2),
    above: side(3, 5, 3, 4),
  };
  const { root, rows } = kdTree(columns, 2);
  expect(root).toEqual({
    from: 0,
    to: 5,
    split: {
      feature: 1,
      values: { low: 0, high: 21 },
      below: side(0, 2, 0, 1),
      above: side(2, 5, 20, 21, upper),
    },
  });
  expect(rows).toEqual(Int32Array.of(1, 3, 2, 0, 4));
});

it.each([
  ['are equal', [5, 5, 5, 5]],
  ['are equal, and below 0', [-5, -5, -5, -5]],
  ['overflow their variance', [1e300, 0, 0, 0]],
])('halves rows that %s', (_, values) => {
  expect(kdTree([Float64Array.from(values)], 2).root.split?.below.node.to).toBe(2);
});

it('chooses a split by a sample of a large node', () => {
  const columns = [(i) => 100 * (i % 2), (i) => i].map((of) =>
    Float64Array.from({ length: 32 }, (_, i) => of(i)),
  );
  expect(kdTree(columns, 31).root.split).toMatchObject({ feature: 1, below: { node: { to: 15 } } });
});
