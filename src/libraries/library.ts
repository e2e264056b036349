// A model from another library predicts as that library does. These are the ways in which they differ.
import { majority } from '../equations/statistics/majority.ts';
import { largest } from '../numerics/vector.ts';

/** The test that a row passes to go left. */
export interface ThresholdTest {
  relation: '<' | '≤';
  bound: number;
}

export interface Library {
  /** The precision in which it compares features, unless they reach it in a lower one. */
  featurePrecision: 'double' | 'float32';
  /** Its own way to write the model file's test x ≤ threshold. */
  thresholdTest: (threshold: number) => ThresholdTest;
  /** The class that it picks from shares or votes. */
  chooseClass: (masses: readonly number[]) => number;
  /** The name that it gives the feature from a table's column. */
  featureName: (column: string) => string;
}

/** A library whose models are those of boostref's trees, forests, AdaBoost and gradient boosting. */
export interface FirstOrderLibrary extends Library {
  /** Whether these are the names that it makes up for the columns of a bare array. */
  areMadeUp: (features: string[]) => boolean;
  /** Gradient boosting's class for a single raw score, if it does not go by the probabilities. */
  classOfScore?: (score: number) => number;
  /** The multiple of SAMME's votes that gives its probabilities. */
  voteScale: (classCount: number, totalAlpha: number) => number;
  /** The multiple of SAMME.R's scores that gives its probabilities. */
  realScoreScale: (learningRate: number, treeCount: number) => number;
}

/** @see spec/second-order.md#prediction */
export interface SecondOrderLibrary extends Library {
  /** It reads a number that is this near to 0 as 0. */
  zeroBand: number;
  /** The category that it takes a code for, or NaN for a missing one. */
  readCode: (value: number, missingValue: number) => number;
  /** The precision in which it keeps a score after each tree, and a probability. */
  scorePrecision: Library['featurePrecision'];
}

const PLAIN: Library = {
  featurePrecision: 'double',
  thresholdTest: (threshold) => ({ relation: '≤', bound: threshold }),
  chooseClass: majority,
  featureName: (column) => column,
};

/** The spec's own way. A library states where it differs from this. */
export const PLAIN_FIRST_ORDER: FirstOrderLibrary = {
  ...PLAIN,
  areMadeUp: () => false,
  voteScale: () => 1,
  realScoreScale: () => 1,
};

/** The same, for second-order models. */
export const PLAIN_SECOND_ORDER: SecondOrderLibrary = {
  ...PLAIN,
  chooseClass: firstLargest,
  zeroBand: 0,
  readCode: Math.trunc,
  scorePrecision: 'double',
};

/** Unlike `majority`, this lets rounding settle a tie. */
export function firstLargest(masses: readonly number[]): number {
  return masses.indexOf(largest(masses));
}
