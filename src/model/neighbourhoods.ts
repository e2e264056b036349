// RegionBoost's neighbours. The equations choose them, among the rows that a search cannot rule out.
import { gap, halfRangeOf } from '../equations/region-boost/distance.ts';
import { neighbours } from '../equations/region-boost/neighbours.ts';
import { showNearRows, type Seeker } from '../numerics/near-rows.ts';
import { Tournament } from '../numerics/tournament.ts';
import { mapInPlace, rowOf, select, smallest, type Columns } from '../numerics/vector.ts';
import { distancesTo } from './distances.ts';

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
  // In a table of categories the same point comes again and again, with thousands of tied neighbours.
  const { firstRows, places } = differentRows(points);
  const different = points.map((column) => select(column, firstRows));
  return { lists: neighboursOfEach(training, count, different), places };
}

function differentRows(columns: Columns): { firstRows: Int32Array; places: number[] } {
  const firstRows: number[] = [];
  const placeOf = new Map<string, number>();
  const places = Array.from(columns[0], (_, row) => {
    const text = rowOf(columns, row).join();
    const place = placeOf.get(text) ?? firstRows.push(row) - 1;
    placeOf.set(text, place);
    return place;
  });
  return { firstRows: new Int32Array(firstRows), places };
}

function neighboursOfEach(training: Columns, count: number, points: Columns): number[][] {
  const distancesFrom = distancesTo(training);
  const axes = training.flatMap((column, j) => axesOf(column, points[j]).map((at) => ({ j, at })));
  const coordinates = (table: Columns): Columns =>
    axes.map(({ j, at }) => mapInPlace(table[j].slice(), at));
  const lists = new Array<number[]>(points[0].length);
  const ofPoints = coordinates(points);
  showNearRows(coordinates(training), ofPoints, (place) => {
    const distanceTo = distancesFrom(rowOf(points, place));
    return new Nearest(rowOf(ofPoints, place), count, distanceTo, (rows) => (lists[place] = rows));
  });
  return lists;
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
class Nearest implements Seeker {
  readonly point: readonly number[];
  /** The squared distance beyond which no row can be a neighbour. */
  reach = Infinity;
  readonly #count: number;
  readonly #distanceTo: (row: number) => number;
  readonly #deliver: (rows: number[]) => unknown;
  readonly #rows: number[] = [];
  readonly #distances: number[] = [];
  /** The `count` least distances. */
  readonly #least: Tournament;

  constructor(
    point: readonly number[],
    count: number,
    distanceTo: (row: number) => number,
    deliver: (rows: number[]) => unknown,
  ) {
    this.point = point;
    this.#count = count;
    this.#distanceTo = distanceTo;
    this.#deliver = deliver;
    this.#least = new Tournament(count);
    for (let place = 0; place !== count; place++) this.#least.set(place, Infinity);
  }

  see(row: number): void {
    const distance = this.#distanceTo(row);
    if (distance > this.reach) return;
    this.#rows.push(row);
    this.#distances.push(distance);
    const least = this.#least;
    if (distance < least.largest) least.set(least.firstAtLeast(least.largest), distance);
    this.reach = least.largest * (1 + SLACK.relative) + SLACK.absolute;
  }

  end(): void {
    const isNear = (_: number, i: number): boolean => this.#distances[i] <= this.reach;
    const near = this.#rows.filter(isNear);
    const kept = neighbours(this.#distances.filter(isNear), this.#count);
    this.#deliver(Array.from(kept, (i) => near[i]).sort((a, b) => a - b));
  }
}
