import { quoted } from '../../model/errors.ts';
import { leafValue, scorePrecisionOf, thresholdSplits } from '../../model/families/second-order.ts';
import { roundedTo } from '../../model/precision.ts';
import type { SecondOrderModel, SecondOrderTree } from '../../model/second-order.ts';
import { sum } from '../../numerics/summation.ts';
import { magnitude } from '../../numerics/vector.ts';
import { short } from '../effects.ts';
import type { AuditLog } from '../log.ts';
import { UNIT_ROUNDOFF, type Arithmetic } from '../rounding.ts';
import type { Point } from '../verdict.ts';
import { findDrop, type Budget, type Move } from './drop.ts';
import { Grid } from './grid.ts';

/** The most boxes that are looked at for one constraint. The question is hard in general. */
const MOST_BOXES = 1_000_000;

/** One raw score's trees, and a constraint on them. */
interface Constraint {
  model: SecondOrderModel;
  k: number;
  feature: number;
  direction: number;
  arithmetic: Arithmetic;
}

/**
 * Tests from the trees alone that a model obeys each monotone constraint that it records.
 *
 * @see spec/evidence.md#monotone-constraints
 */
export function checkConstraints(
  model: SecondOrderModel,
  arithmetic: Arithmetic,
  log: AuditLog,
  mostBoxes = MOST_BOXES,
): void {
  model.parameters.growth?.monotone?.forEach((direction, feature) => {
    if (direction === 0) return;
    const what = `that the model obeys its monotone constraint on ${quoted(model.features[feature])}`;
    const budget = { left: mostBoxes };
    for (const k of model.start.keys()) {
      const constraint = { model, k, feature, direction, arithmetic };
      const points = breachOf(constraint, budget);
      if (points && model.parameters.uncertainRounds) {
        log.skip(
          what,
          `${described(points, constraint)}, but earlier rounds may have had no constraint`,
        );
      } else if (points) record(points, constraint, log);
      else if (budget.left <= 0) {
        log.skip(
          what,
          'some trees break it, and the search for a point where their sum does was too long',
        );
      }
    }
  });
}

/** Two points, of which the second should not have the lower score, and has. */
function breachOf(constraint: Constraint, budget: Budget): Point[] | undefined {
  const { model, k, feature, direction, arithmetic } = constraint;
  const trees = model.rounds.map((round) => round.trees[k]);
  const suspects = new Set(trees.flatMap((tree) => suspectThresholds(tree, constraint)));
  if (suspects.size === 0) return undefined;
  const grid = new Grid(model);
  const thresholds = trees.map((tree) =>
    thresholdSplits([tree]).filter((split) => split.feature === feature),
  );
  for (const suspect of suspects) {
    const below = grid.values[feature].findLastIndex((value) => value <= suspect);
    const [low, high] = [grid.values[feature][below], grid.values[feature][below + 1]];
    const crossed = trees.filter((_, t) =>
      thresholds[t].some(({ threshold }) => low <= threshold && threshold < high),
    );
    const move =
      direction > 0 ? { feature, from: low, to: high } : { feature, from: high, to: low };
    const size = sum(crossed.map(({ nodes }) => magnitude(nodes.map(({ value = 0 }) => value))));
    const box = findDrop(crossed, move, 4 * UNIT_ROUNDOFF[arithmetic] * size, { grid, budget });
    const points = box && endsOf(move, grid.pointIn(box), constraint);
    if (points && points[1].score < points[0].score) return points;
  }
  return undefined;
}

/** The thresholds of the splits on the feature at which some leaf on one side is out of order with one on the other. */
function suspectThresholds(
  { nodes }: SecondOrderTree,
  { feature, direction }: Constraint,
): number[] {
  const lowest = nodes.map(({ value = NaN }) => direction * value);
  const highest = [...lowest];
  const suspects: number[] = [];
  for (const [node, { split }] of [...nodes.entries()].reverse()) {
    if (!split) continue;
    lowest[node] = Math.min(lowest[split.left], lowest[split.right]);
    highest[node] = Math.max(highest[split.left], highest[split.right]);
    const isOnFeature = split.kind === 'threshold' && split.feature === feature;
    if (isOnFeature && highest[split.left] > lowest[split.right]) suspects.push(split.threshold);
  }
  return suspects;
}

/** Both ends of a move, with the scores that the whole model gives them. */
function endsOf({ feature, from, to }: Move, point: number[], { model, k }: Constraint): Point[] {
  const round = (score: number): number => roundedTo(scorePrecisionOf(model), score);
  return [from, to].map((value) => {
    const features = point.with(feature, value);
    const columns = features.map((x) => Float64Array.of(x));
    return {
      features: features.map((x) => (Number.isNaN(x) ? null : x)),
      score: model.rounds.reduce(
        (f, { trees }) => round(f + leafValue(trees[k], columns, 0)),
        model.start[k],
      ),
    };
  });
}

function described([from, to]: Point[], { model, feature }: Constraint): string {
  const others = from.features.flatMap((x, j) =>
    j === feature ? [] : `${quoted(model.features[j])} = ${x ?? 'missing'}`,
  );
  const where = others.length > 0 ? `, where ${others.join(', ')}` : '';
  const move = `${quoted(model.features[feature])} goes from ${from.features[feature]} to ${to.features[feature]}`;
  return `the raw score falls from ${short(from.score, 7)} to ${short(to.score, 7)} as ${move}${where}`;
}

function record(points: Point[], constraint: Constraint, log: AuditLog): void {
  const [from, to] = points;
  log.record({
    equation: 'evidence/monotone-constraints',
    message: `the model breaks a monotone constraint: ${described(points, constraint)}`,
    expected: `at least ${from.score}`,
    found: to.score,
    effect: {
      rows: 0,
      description: `moves a raw score the wrong way by ${short(from.score - to.score)}`,
    },
    tree: constraint.k,
    points,
  });
}
