// RegionBoost's neighbours. The equations choose them, among the rows that a search cannot rule out.
import { gap, halfRangeOf, squaredDistance } from '../equations/region-boost/distance.ts';
import { neighbours } from '../equations/region-boost/neighbours.ts';
import { nearRowSearch } from '../numerics/near-rows.ts';
import { largest, rowOf, smallest, type Columns } from '../numerics/vector.ts';

export interface Neighbourhoods {
  /** Lists of training rows, each ascending. */
  lists: number[][];
  /** For each point, which of those lists holds its neighbours. */
  places: number[];
}

/** Far more than a tie, or the rounding of the coordinates, can move a squared distance. */
const SLACK = { relative: 1e-8, absolute: 1e-16 };

/** @see spec/region-boost.md#finding-the-neighbours */
export function neighbourhoods(training: Columns, count: number, points: Columns): Neighbourhoods {
  const halfRanges = training.map(halfRangeOf);
  const axes = training.flatMap((column, j) => axesOf(column, points[j]).map((at) => ({ j, at })));
  const search = nearRowSearch(axes.map(({ j, at }) => training[j].map(at)));

  function neighboursOf(point: number[]): number[] {
    const nearest = new Nearest(count);
    search(
      axes.map(({ j, at }) => at(point[j])),
      (row) => nearest.add(row, squaredDistance(point, training, halfRanges, row)),
    );
    return nearest.rows();
  }

  const lists: number[][] = [];
  // In a table of categories the same point comes again and again, with thousands of tied neighbours.
  const withTies = new Map<string, number>();
  const places = Array.from(points[0], (_, row) => {
    const point = rowOf(points, row);
    const known = withTies.size > 0 ? withTies.get(point.join()) : undefined;
    if (known !== undefined) return known;
    const list = neighboursOf(point);
    if (list.length > count) withTies.set(point.join(), lists.length);
    return lists.push(list) - 1;
  });
  return { lists, places };
}

/** A feature's coordinates, in which no two values are further apart than they are by the equation. */
export function axesOf(
  training: Float64Array,
  points: Float64Array,
): ((value: number) => number)[] {
  const [low, halfRange] = [smallest(training), halfRangeOf(training)];
  const inRanges = (value: number): number => gap(value, low, halfRange) || 0;
  if (!training.includes(NaN) && !points.includes(NaN)) return [inRanges];
  return [
    (value) => (Number.isNaN(value) ? 1 / 2 : Math.max(0, Math.min(inRanges(value), 1))),
    (value) => (Number.isNaN(value) ? Math.sqrt(3 / 4) : 0),
  ];
}

/** The neighbours among the rows that have been seen so far. */
class Nearest {
  readonly #count: number;
  #rows: number[] = [];
  #distances: number[] = [];
  #reach = Infinity;
  #nextTrim: number;

  constructor(count: number) {
    this.#count = count;
    this.#nextTrim = count;
  }

  /** Returns the squared distance beyond which no row can be a neighbour. */
  add(row: number, distance: number): number {
    if (distance > this.#reach) return this.#reach;
    this.#distances.push(distance);
    if (this.#rows.push(row) >= this.#nextTrim) this.#trim();
    return this.#reach;
  }

  rows(): number[] {
    this.#trim();
    return this.#rows.sort((a, b) => a - b);
  }

  #trim(): void {
    const kept = [...neighbours(this.#distances, this.#count)];
    this.#rows = kept.map((i) => this.#rows[i]);
    this.#distances = kept.map((i) => this.#distances[i]);
    this.#reach = largest(this.#distances) * (1 + SLACK.relative) + SLACK.absolute;
    this.#nextTrim = 1.5 * kept.length;
  }
}
