import { curvatureFactor } from '../../equations/second-order/curvature-factor.ts';
import type { SecondOrderModel } from '../../model/second-order.ts';
import { sum } from '../../numerics/summation.ts';
import { derivativeTerms } from '../../trees/criteria/second-order.ts';
import { signedTerms } from '../../trees/sums.ts';
import type { RoundState } from '../boosting/problem.ts';
import type { Profile } from '../profile.ts';
import { around, holds } from '../range.ts';
import type { Rounding } from '../rounding.ts';
import type { Figure } from '../tree/node.ts';
import type { ReplayedSecondOrderNode } from './node.ts';
import type { RowDerivatives } from './tree.ts';

/** What the errors of a round's derivatives follow from. */
export interface Precision {
  rounding: Rounding;
  /** How far the library's scores can be from the replay's. */
  drift: number;
  /** The relative error of the weights. */
  weightError: number;
}

/** The lists of one raw score. Every round reuses them, since new ones take longer to get than to fill. */
export function roomForDerivatives(rowCount: number): Omit<RowDerivatives, 'sumErrors'> {
  const [gradients, gradientErrors, curvatureErrors] = [0, 1, 2].map(
    () => new Float64Array(rowCount),
  );
  return { terms: signedTerms(rowCount), gradients, gradientErrors, curvatureErrors };
}

/**
 * The derivatives for the tree of score k.
 *
 * @see spec/second-order.md#tolerances
 */
export function derivativesOf(
  model: SecondOrderModel,
  state: RoundState,
  k: number,
  { departures, derivatives }: Profile,
  { rounding, drift, weightError }: Precision,
  room = roomForDerivatives(state.set.weights.length),
): RowDerivatives {
  const { set, scores, loss, objective } = state;
  const { weights } = set;
  const factors = departures.flatMap((departure) => departure.curvatureFactor?.(model) ?? []);
  const factor = factors.at(0) ?? curvatureFactor(scores.length);
  const { growth, huberDelta, tweedieVariancePower: power = 0 } = model.parameters;
  const shiftError = rounding.printed * (growth?.curvatureShift ?? 0);
  const powerError = rounding.printed * power;
  const own = derivatives?.(model, state);
  const relative = 4 * rounding.values + weightError + (huberDelta ? rounding.printed : 0);
  const cancelled = (scores.length + 3) * rounding.scores;
  const isConstant = objective.form === 'residual';
  // Whole numbers add up exactly, so a child of one row surely weighs 1.
  const isExact = isConstant && areWhole(weights);

  const { gradient, curvature = () => 1, error = () => 0 } = { ...loss, ...own };
  const { gradients, gradientErrors, curvatureErrors, terms } = room;
  const curvatures = terms.weights;
  function writeRow(row: number): void {
    const w = weights[row];
    const g = gradient(row, k);
    const h = curvature(row, k);
    const inherited = 2 * h * drift + cancelled * cancellingSize(state, row, k, g, h) + error(row);
    gradients[row] = w * g;
    curvatures[row] = w * factor * h;
    const ofPower = powerError * Math.abs(scores[k][row]);
    gradientErrors[row] = w * ((relative + ofPower) * Math.abs(g) + inherited);
    if (isExact) return;
    const ofCurvature =
      (relative + shiftError + ofPower) * h +
      powerError * Math.abs(g) +
      (isConstant ? 0 : inherited);
    curvatureErrors[row] = w * factor * ofCurvature + (1 + w) * rounding.padding;
  }
  forEachRow(weights.length, writeRow);

  derivativeTerms(gradients, curvatures, terms);
  const share = weights.length * rounding.sums;
  const sumErrors = {
    gradient: share * sum(terms.masses),
    curvature: isExact ? 0 : share * sum(curvatures),
  };
  return { terms, gradients, gradientErrors, curvatureErrors, sumErrors };
}

function forEachRow(count: number, visit: (row: number) => void): void {
  for (let row = 0; row !== count; row++) visit(row);
}

function areWhole(weights: Float64Array): boolean {
  for (let row = 0; row !== weights.length; row++)
    if (!Number.isInteger(weights[row])) return false;
  return true;
}

/** A leaf that is right under a library's own factor on second derivatives, as the spec's factor gives it. */
export function specifiedLeaf(node: ReplayedSecondOrderNode, factor: number | undefined): Figure[] {
  const { tree, sums, division } = node;
  if (factor === undefined || division || !tree.scope.covers.leaves) return [];
  if (!holds(node.ranges.leaf(sums), Number(tree.nodes[node.index].value))) return [];
  const { value } = sums.curvature;
  const specified = (value * curvatureFactor(tree.state.scores.length)) / factor;
  const curvature = around(specified, sums.curvature.high - value);
  return [node.leafFigure({ ...sums, curvature })];
}

/** The size of the terms of a row's g or h whose rounding stays when they are subtracted. */
function cancellingSize(
  { objective, set, scores }: RoundState,
  row: number,
  k: number,
  g: number,
  h: number,
): number {
  switch (objective.form) {
    case 'residual':
      return 0;
    // The probability p, from g = p − y.
    case 'two-class':
      return g + set.targets[row];
    case 'multinomial':
      return g + Number(set.targets[row] === k);
    // g is a difference of two exponentials, and the smaller is at most h. Their exponents are rounded too.
    case 'log-link':
    case 'pairs':
      return 2 * h * (1 + Math.abs(scores[k][row]));
  }
}
