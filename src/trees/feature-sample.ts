import { Random } from '../numerics/random.ts';
import { sortFirst } from '../numerics/sorting.ts';
import type { Columns } from '../numerics/vector.ts';

/**
 * A node's own randomness. It depends on the path from the root, and not on the
 * order in which nodes grow, so any node can be replayed alone.
 *
 * @see spec/cart.md#feature-sampling
 */
export function nodeRandomness(seed: number): { left: number; right: number; random: Random } {
  const random = new Random(seed);
  return { left: random.next(), right: random.next(), random };
}

/**
 * The features that a node may split on, ascending: `count` drawn at random, and
 * more until one of them varies in the node.
 *
 * @see spec/cart.md#feature-sampling
 */
export function featureSample(
  columns: Columns,
  rows: Int32Array,
  count: number,
  seed: number,
): number[] {
  // Equivalent mutant `false`: it only saves time
  if (count === columns.length) return columns.map((_, feature) => feature);
  const drawn = nodeRandomness(seed).random.draw(columns.length, columns.length);
  const firstVarying = drawn.findIndex((feature) => varies(columns[feature], rows));
  const size = Math.max(count, firstVarying + 1);
  sortFirst(size, drawn);
  const sample: number[] = [];
  for (let i = 0; i !== size; i++) sample.push(drawn[i]);
  return sample;
}

/** A missing value differs from any number, and not from another missing one. */
function varies(column: Float64Array, rows: Int32Array): boolean {
  const first = column[rows[0]];
  return rows.some((row) => !Object.is(column[row] + 0, first + 0));
}
