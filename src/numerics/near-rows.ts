// The rows near a point, by Euclidean distance.
import { kdTree, momentsOf, type KdNode } from './kd-tree.ts';
import type { Columns } from './vector.ts';

/** Is shown a row, and returns the squared distance within which it still wants rows. That never grows. */
export type Collector = (row: number) => number;

/** The terms that one pass over a leaf adds. With fewer, keeping the lists costs more than the terms. */
const TERMS = 4;

/** One term of the squared distances: the point's value, and those of the rows. */
interface Term {
  value: number;
  column: Float64Array;
}

/** The places of the rows that are still within reach, each with its terms so far. */
interface Sieve {
  places: Int32Array;
  sums: Float64Array;
}

/**
 * A search that shows a collector every row within its reach, and few others.
 *
 * @see spec/region-boost.md#finding-the-neighbours
 */
export function nearRowSearch(
  given: Columns,
  leafSize = 128,
): (point: readonly number[], collect: Collector) => void {
  const { root, rows, columns } = kdTree(given, leafSize);
  const moments = columns.map(momentsOf);
  const sieve = { places: new Int32Array(leafSize), sums: new Float64Array(leafSize) };
  const zero = { value: 0, column: new Float64Array(rows.length) };

  return (point, collect) => {
    const terms = byMeanTerm(point, moments).map((j) => ({ value: point[j], column: columns[j] }));
    while (terms.length % TERMS !== 0) terms.push(zero);
    /** For each feature, the least term that a row of the current node can have. */
    const leastTerms = point.map(() => 0);
    let reach = Infinity;

    function search({ from, to, split }: KdNode, leastDistance: number): void {
      if (leastDistance > reach) return;
      if (!split) {
        const count = sifted(sieve, from, to, terms, reach);
        for (let i = 0; i !== count; i++) {
          if (sieve.sums[i] <= reach) reach = collect(rows[sieve.places[i]]);
        }
        return;
      }
      const { feature, threshold, below, above } = split;
      const [apart, earlier] = [point[feature] - threshold, leastTerms[feature]];
      search(apart < 0 ? below : above, leastDistance);
      leastTerms[feature] = apart * apart;
      search(apart < 0 ? above : below, leastDistance + (apart * apart - earlier));
      leastTerms[feature] = earlier;
    }

    search(root, 0);
  };
}

/** The features by their mean term in a distance from the point. Large terms rule rows out soonest. */
export function byMeanTerm(
  point: readonly number[],
  moments: readonly { mean: number; variance: number }[],
): number[] {
  const terms = moments.map(
    ({ mean, variance }, j) => (point[j] - mean) * (point[j] - mean) + variance,
  );
  return terms.map((_, j) => j).sort((a, b) => terms[b] - terms[a]);
}

/** Leaves in the sieve the rows of a leaf that are within reach, and counts them. */
function sifted(sieve: Sieve, from: number, to: number, terms: Term[], reach: number): number {
  let count = to - from;
  for (let i = 0; i !== count; i++) {
    sieve.places[i] = from + i;
    sieve.sums[i] = 0;
  }
  for (let j = 0; j !== terms.length && count !== 0; j += TERMS) {
    count = sift(sieve, count, terms[j], terms[j + 1], terms[j + 2], terms[j + 3], reach);
  }
  return count;
}

function sift(
  { places, sums }: Sieve,
  count: number,
  { value: a, column: as }: Term,
  { value: b, column: bs }: Term,
  { value: c, column: cs }: Term,
  { value: d, column: ds }: Term,
  reach: number,
): number {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const place = places[i];
    const firstTwo = square(a - as[place]) + square(b - bs[place]);
    const sum = sums[i] + firstTwo + (square(c - cs[place]) + square(d - ds[place]));
    // Writing every row and advancing past some avoids a branch that no processor could predict.
    places[kept] = place;
    sums[kept] = sum;
    kept += Number(sum <= reach);
  }
  return kept;
}

const square = (x: number): number => x * x;
