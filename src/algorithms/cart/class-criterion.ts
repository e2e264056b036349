import { entropy } from '../../equations/cart/entropy.ts';
import { giniGain } from '../../equations/cart/gini-gain.ts';
import { gini } from '../../equations/cart/gini.ts';
import { misclassification } from '../../equations/cart/misclassification.ts';
import { classShares } from '../../equations/cart/region-value.ts';
import { splitGain } from '../../equations/cart/split-gain.ts';
import type { TreeClassifierParameters } from '../../model/parameters.ts';
import { sum } from '../../numerics/summation.ts';
import { isConstant, largest, scatter } from '../../numerics/vector.ts';
import type { Criterion, Walk } from './criterion.ts';

const IMPURITIES = { gini, entropy, error: misclassification };

/** The gain of parting a side from its node, given each class's weight in it and their sum. */
type Gain = (masses: Float64Array, weight: number) => number;

/** The criterion of a classification tree. Labels are class indices. */
export function classCriterion(
  labels: Float64Array,
  classCount: number,
  name: TreeClassifierParameters['criterion'],
): Criterion<number[]> {
  const impurityOf = IMPURITIES[name];
  const classes = Int32Array.from(labels);
  const rowWeights = new Float64Array(labels.length);
  const weightOf = (row: number): number => rowWeights[row];
  return (rows, weights) => {
    scatter(weights, rows, rowWeights);
    const value = classShares(classes, rowWeights, classCount, rows);
    const shares = new Float64Array(value);
    const [weight, impurity] = [sum(weights), impurityOf(shares)];
    const gainOf =
      // Equivalent mutant `false`, `""`: the closed form only saves time
      name === 'gini' ? closedGiniGain(shares, weight) : definedGain(shares, weight, impurityOf);
    const score = (walk: Walk, most: number): number =>
      scoreWalk(walk, most, classes, rowWeights, new Float64Array(classCount), gainOf);
    // By rows, not by weight: a row whose weight has underflowed is still a row.
    const isPure = isConstant(classes, rows);
    return { value, isPure, weight, impurity, unit: 1, weightOf, score };
  };
}

function scoreWalk(
  { order, gains, first, end, step }: Walk,
  mostWeight: number,
  classes: Int32Array,
  rowWeights: Float64Array,
  masses: Float64Array,
  gainOf: Gain,
): number {
  let weight = 0;
  for (let i = first; i !== end; i += step) {
    const row = order[i];
    weight += rowWeights[row];
    masses[classes[row]] += rowWeights[row];
    if (weight > mostWeight) return i;
    if (gains[i] === 0 && weight > 0) gains[i] = gainOf(masses, weight);
  }
  return end;
}

function definedGain(
  shares: Float64Array,
  nodeWeight: number,
  impurityOf: (masses: Float64Array) => number,
): Gain {
  const impurity = impurityOf(shares);
  const outside = new Float64Array(shares.length);
  return (inside, weight) => {
    for (let k = 0; k !== shares.length; k++) outside[k] = nodeWeight * shares[k] - inside[k];
    const insideCost = weight * impurityOf(inside);
    const outsideCost = (nodeWeight - weight) * impurityOf(outside);
    return splitGain(impurity, nodeWeight, insideCost, outsideCost);
  };
}

function closedGiniGain(shares: Float64Array, nodeWeight: number): Gain {
  const heaviest = shares.indexOf(largest(shares));
  return (masses, weight) => giniGain(masses, shares, heaviest, weight, nodeWeight - weight);
}
