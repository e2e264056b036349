// The rows near a point, by Euclidean distance.
import { kdTree, momentsOf, type KdNode } from './kd-tree.ts';
import { indices, tabulate, type Columns } from './vector.ts';

/** Is shown a row, and returns the squared distance within which it still wants rows. That never grows. */
export type Collector = (row: number) => number;

/** The terms that are added between two looks at the sum. A look costs as much as several terms. */
const TERMS = 8;

/** A point's coordinates in the order of their terms, and the place of each among a row's cells. */
interface Terms {
  values: Float64Array;
  places: Int32Array;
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
  // Each row's values lie together, and are filled up with zeros to a multiple of `TERMS`.
  const width = TERMS * Math.ceil(columns.length / TERMS);
  const cells = tabulate(
    width * rows.length,
    (at) => columns.at(at % width)?.[Math.floor(at / width)] ?? 0,
  );
  const terms = { values: new Float64Array(width), places: indices(width) };

  return (point, collect) => {
    const order = byMeanTerm(point, moments);
    terms.places.set(order);
    terms.values.set(order.map((j) => point[j]));
    /** For each feature, the least term that a row of the current node can have. */
    const leastTerms = point.map(() => 0);
    let reach = Infinity;

    function search({ from, to, split }: KdNode, leastDistance: number): void {
      if (leastDistance > reach) return;
      if (!split) {
        let place = firstWithin(cells, terms, from, to, reach);
        for (; place !== to; place = firstWithin(cells, terms, place + 1, to, reach)) {
          reach = collect(rows[place]);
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

/** The first row from one place up to another that is within reach. Most are ruled out by a few terms. */
function firstWithin(
  cells: Float64Array,
  { values, places }: Terms,
  from: number,
  to: number,
  reach: number,
): number {
  const width = values.length;
  for (let place = from; place !== to; place++) {
    const row = place * width;
    let sum = 0;
    for (let j = 0; j !== width && sum <= reach; j += TERMS) {
      sum +=
        square(values[j] - cells[row + places[j]]) +
        square(values[j + 1] - cells[row + places[j + 1]]) +
        square(values[j + 2] - cells[row + places[j + 2]]) +
        square(values[j + 3] - cells[row + places[j + 3]]) +
        square(values[j + 4] - cells[row + places[j + 4]]) +
        square(values[j + 5] - cells[row + places[j + 5]]) +
        square(values[j + 6] - cells[row + places[j + 6]]) +
        square(values[j + 7] - cells[row + places[j + 7]]);
    }
    if (sum <= reach) return place;
  }
  return to;
}

const square = (x: number): number => x * x;
