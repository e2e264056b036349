import type { CategoryRule } from '../../../equations/cart/category-split.ts';
import { goesLeft, type Rule } from '../../../equations/cart/partition.ts';
import { EVERYTHING, type Reach } from './notes.ts';

export type FeatureRule = (Rule | CategoryRule) & { feature: number };

type FeatureRow = readonly number[];

/** The points that reach a node. The training rows include those that its tree did not learn from. */
export interface Points {
  training: FeatureRow[];
  unseen: FeatureRow[];
  /** The offsets of a whole case's points, where it has some. */
  offsets?: Partial<Record<Part, number[]>>;
}

export type Part = 'training' | 'unseen';

/** Some of a case's points, as a model takes them. */
export function inputsAt(
  points: Points,
  part: Part,
): { features: FeatureRow[]; offsets?: number[] } {
  return { features: points[part], offsets: points.offsets?.[part] };
}

export function hasMissingValues({ training, unseen }: Points): boolean {
  return [...training, ...unseen].some((point) => point.includes(NaN));
}

const UNSEEN: Reach = [/unseen/i];

function isLeft(test: FeatureRule, point: FeatureRow): boolean {
  return goesLeft(test, point[test.feature]);
}

export function dividedPoints({ training, unseen }: Points, test: FeatureRule): Points[] {
  return [true, false].map((side) => ({
    training: training.filter((point) => isLeft(test, point) === side),
    unseen: unseen.filter((point) => isLeft(test, point) === side),
  }));
}

/** What moves if the points for which `isMoved` holds go to the other child. */
export function reachOfMoving(points: Points, isMoved: (point: FeatureRow) => boolean): Reach {
  if (points.training.some(isMoved)) return EVERYTHING;
  return points.unseen.some(isMoved) ? UNSEEN : [];
}

/** What moves if a node routes by another test. Merely swapping its children moves no prediction. */
export function reachOfRerouting(points: Points, test: FeatureRule, other: FeatureRule): Reach {
  const differs = (point: FeatureRow): boolean => isLeft(test, point) !== isLeft(other, point);
  const isSwapped = points.training.every(differs);
  return reachOfMoving(points, (point) => differs(point) !== isSwapped);
}
