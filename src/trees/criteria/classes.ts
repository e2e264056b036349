import { entropy } from '../../equations/cart/entropy.ts';
import { gainBound } from '../../equations/cart/gain-bound.ts';
import { giniGain } from '../../equations/cart/gini-gain.ts';
import { gini } from '../../equations/cart/gini.ts';
import { misclassification } from '../../equations/cart/misclassification.ts';
import { classShares } from '../../equations/cart/region-value.ts';
import { splitGain } from '../../equations/cart/split-gain.ts';
import { isConstant, largest, scatter, tabulate, type Vector } from '../../numerics/vector.ts';
import { MASSES, termsIn, WEIGHT } from '../sums.ts';
import { runningScores, type ImpurityName } from './class-scores.ts';
import { hasWeightlessSide, ROUNDING_ALLOWANCE } from './criterion.ts';
import type { Criterion, Scoring, Summary } from './criterion.ts';

const IMPURITIES = { gini, entropy, error: misclassification };

/** The criterion of a classification tree. Labels are class indices. */
export function classCriterion(
  labels: Float64Array,
  classCount: number,
  name: ImpurityName,
): Criterion<number[]> {
  const impurityOf = IMPURITIES[name];
  const classes = new Uint16Array(labels);
  const rowWeights = new Float64Array(labels.length);
  // A row's mass is its weight.
  const { kinds, addToBins } = termsIn(rowWeights, rowWeights, MASSES + classCount);

  function summaryOf(
    rows: Int32Array,
    value: number[],
    weight: number,
    present: Uint16Array,
  ): Summary<number[]> {
    const shares = tabulate(present.length, (kind) => value[present[kind]]);
    const impurity = impurityOf(shares);
    const massesOf = massReader(present.length);
    const width = MASSES + present.length;
    const terms = { width, weights: rowWeights, kinds, masses: rowWeights, addToBins };
    const scoring =
      name === 'gini'
        ? byClosedForm(shares, weight, massesOf)
        : byDefinition(impurity, weight, (sums, at) => impurityOf(massesOf(sums, at)));
    scoring.runningScores = runningScores(name, terms, impurity, weight);
    const partOf: Summary<number[]>['partOf'] = (part, sums) =>
      summaryOf(part, classShares(present, massesOf(sums, 0), classCount), sums[WEIGHT], present);
    // By rows, not by weight: a row whose weight has underflowed is still a row.
    const isPure = isConstant(classes, rows);
    return { value, isPure, weight, impurity, unit: 1, terms, scoring, partOf };
  }

  return (rows, weights, weight) => {
    scatter(weights, rows, rowWeights);
    const value = classShares(classes, rowWeights, classCount, rows);
    return summaryOf(rows, value, weight, numberClasses(classes, rows, kinds));
  };
}

/** Only the classes that a node has get a kind, which keeps its sums short. It returns those classes. */
function numberClasses(classes: Uint16Array, rows: Int32Array, kinds: Uint16Array): Uint16Array {
  const present: number[] = [];
  for (let i = 0; i !== rows.length; i++) {
    const label = classes[rows[i]];
    if (present[KIND_OF[label]] !== label) KIND_OF[label] = present.push(label) - 1;
    kinds[rows[i]] = KIND_OF[label];
  }
  return new Uint16Array(present);
}

/** It needs no clearing, since an entry counts only if the list of classes confirms it. */
const KIND_OF = new Uint16Array(0x10000);

/** Each class's weight among some sums. The list holds until the next call. */
type MassReader = (sums: Float64Array, at: number) => Vector;

function massReader(kindCount: number): MassReader {
  const masses = new Float64Array(kindCount);
  return (sums, at) => {
    for (let k = 0; k !== kindCount; k++) masses[k] = sums[at + MASSES + k];
    return masses;
  };
}

/** @see spec/cart.md#no-cut-beats-the-bound */
function byDefinition(
  impurity: number,
  weight: number,
  impurityOf: (sums: Float64Array, at: number) => number,
): Scoring {
  const cost = (sums: Float64Array, at: number): number =>
    sums[at + WEIGHT] > 0 ? sums[at + WEIGHT] * impurityOf(sums, at) : 0;
  return {
    gain(histogram, at) {
      if (hasWeightlessSide(histogram, at)) return 0;
      return splitGain(impurity, weight, cost(histogram.left, at), cost(histogram.right, at));
    },
    // At best, the bin's own rows cost nothing.
    bound: ({ left, right, width }, at) =>
      splitGain(impurity, weight, cost(left, at), cost(right, at + width)) +
      ROUNDING_ALLOWANCE * impurity,
  };
}

/** Gini's gain is the sum of each class's squared gain, and so is its bound. */
function byClosedForm(shares: Float64Array, weight: number, massesOf: MassReader): Scoring {
  const heaviest = shares.indexOf(largest(shares));
  return {
    gain(histogram, at) {
      if (hasWeightlessSide(histogram, at)) return 0;
      const { left, right } = histogram;
      const isLeftLighter = left[at + WEIGHT] < right[at + WEIGHT];
      const lighter = isLeftLighter ? left : right;
      const otherWeight = (isLeftLighter ? right : left)[at + WEIGHT];
      return giniGain(massesOf(lighter, at), shares, heaviest, lighter[at + WEIGHT], otherWeight);
    },
    bound({ left, bins, right, width }, at) {
      const before = left[at + WEIGHT];
      const within = bins[at + WEIGHT];
      let squares = 0;
      for (let k = 0; k !== shares.length; k++) {
        const excess = left[at + MASSES + k] - before * shares[k];
        const rise = (1 - shares[k]) * bins[at + MASSES + k];
        const fall = shares[k] * (within - bins[at + MASSES + k]);
        const furthest = Math.max(excess + rise, fall - excess) + ROUNDING_ALLOWANCE * weight;
        squares += furthest * furthest;
      }
      return gainBound(Math.sqrt(squares), before, within, right[at + width + WEIGHT]);
    },
  };
}
