// Tables of many shapes, to which nothing has been tuned.
import { writeFileSync } from 'node:fs';
import { Random } from '../src/numerics/random.ts';
import { normal } from './problems.ts';

export interface Shape {
  /** The numeric features. */
  width: number;
  decimals?: number;
  /** The share of cells that are empty. */
  missing?: number;
  /** The share of numbers that are 0. */
  zeros?: number;
  /** For each text column, how many categories it has. */
  categories?: number[];
  /** Without classes, the target is a quantity. */
  classes?: number;
  queries?: number;
}

/** The target follows three of the features and every text column, with noise. */
export function writeShape(path: string, rows: number, shape: Shape): string {
  const { width, decimals = 6, missing = 0, zeros = 0, categories = [], classes, queries } = shape;
  const random = new Random(2);
  const drawn = Array.from({ length: rows }, (_, row) => {
    const x = Array.from({ length: width }, () =>
      zeros && random.uniform() < zeros ? 0 : normal(random),
    );
    const codes = categories.map((count) => random.below(count));
    const [a = 0, b = 0, c = 0] = x;
    const y = codes.reduce((f, code) => f + Math.sin(code), 2 * a + b * c + normal(random) / 2);
    const numbers = x.map((value) => (random.uniform() < missing ? '' : value.toFixed(decimals)));
    const query = queries ? [Math.floor((row * queries) / rows)] : [];
    return { cells: [...numbers, ...codes.map((code) => `c${code}`), ...query], y };
  });
  if (classes) {
    const ranked = drawn.toSorted((one, other) => one.y - other.y);
    ranked.forEach((row, rank) => (row.y = Math.floor((rank * classes) / rows)));
  }
  const names = Array.from({ length: width + categories.length }, (_, j) => `x${j}`);
  const header = [...names, ...(queries ? ['query'] : []), 'y'];
  const lines = [header, ...drawn.map(({ cells, y }) => [...cells, y])];
  writeFileSync(path, lines.map((cells) => `${cells.join()}\n`).join(''));
  return path;
}
