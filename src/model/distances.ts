import { halfRangeOf, squaredDistance } from '../equations/region-boost/distance.ts';
import { rowOf, type Columns } from '../numerics/vector.ts';

/** Picking out a feature takes about as long as summing this many. */
const COST_OF_PICKING = 16;

/**
 * For a point, its squared distance to any training row. Among one-hot features, it passes over
 * those that are 0 in both, which add nothing.
 */
export function distancesTo(training: Columns): (point: number[]) => (row: number) => number {
  const halfRanges = training.map(halfRangeOf);
  const ofRows = new Array<number[] | undefined>(training[0].length);
  return (point) => {
    const own = nonzeroIn(point);
    if (COST_OF_PICKING * (own.length + 1) > point.length) {
      return (row) => squaredDistance(point, training, halfRanges, row);
    }
    return (row) => {
      const ofRow = (ofRows[row] ??= nonzeroIn(rowOf(training, row)));
      const features = own.concat(ofRow.filter((j) => point[j] === 0));
      const picked = <Entry>(all: readonly Entry[]): Entry[] => features.map((j) => all[j]);
      return squaredDistance(picked(point), picked(training), picked(halfRanges), row);
    };
  };
}

function nonzeroIn(values: number[]): number[] {
  const features: number[] = [];
  for (let j = 0; j !== values.length; j++) if (values[j] !== 0) features.push(j);
  return features;
}
