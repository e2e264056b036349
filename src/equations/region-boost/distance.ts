import { largest, smallest, tabulate, type Columns } from '../../numerics/vector.ts';

/**
 * The squared distance from a point to each training row: d² = Σ ((a − b) / range)².
 *
 * @see spec/region-boost.md#distance
 */
export function squaredDistances(point: readonly number[], columns: Columns): Float64Array {
  const halfRanges = columns.map(halfRangeOf);
  return tabulate(columns[0].length, (row) => squaredDistance(point, columns, halfRanges, row));
}

/** The same for one row. */
export function squaredDistance(
  point: readonly number[],
  columns: Columns,
  halfRanges: readonly number[],
  row: number,
): number {
  let distance = 0;
  for (let j = 0; j !== point.length; j++) {
    const apart = gap(point[j], columns[j][row], halfRanges[j]);
    distance += apart * apart;
  }
  return distance;
}

/** Halves cannot overflow. */
export function halfRangeOf(column: Float64Array): number {
  return largest(column) / 2 - smallest(column) / 2;
}

/** (a − b) / range. Missing is a whole range from present, and none from missing. */
export function gap(a: number, b: number, halfRange: number): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) === Number.isNaN(b) ? 0 : 1;
  return halfRange === 0 ? 0 : (a / 2 - b / 2) / halfRange;
}
