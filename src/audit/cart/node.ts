import { threshold } from '../../equations/cart/threshold.ts';
import { asOutputs } from '../../model/families/forest.ts';
import { roundedTo } from '../../model/precision.ts';
import type { Split } from '../../model/tree.ts';
import { leastTiedWith, NOISE, TIED } from '../../numerics/tolerances.ts';
import { largest } from '../../numerics/vector.ts';
import type { Candidate } from '../../trees/candidates.ts';
import { CartCeilings } from '../../trees/cart-ceilings.ts';
import type { Wanted } from '../../trees/ceilings.ts';
import { childLimits, divisionInto, type ChildLimits } from '../../trees/cuts.ts';
import { featureSample } from '../../trees/feature-sample.ts';
import { regionOf, type Region } from '../../trees/region.ts';
import { childPositions, type Arrival, type Position } from '../../trees/walk.ts';
import { rowsEffect, shiftEffect } from '../effects.ts';
import { around, atLeast, atMost, type Range } from '../range.ts';
import type { Division, Figure, Limit, NodeDeparture, ReplayedNode } from '../tree/node.ts';
import { gainError } from '../tree/search.ts';
import { midpointFigure, neighbours } from '../tree/threshold.ts';
import { nodeErrors, type NodeErrors } from './errors.ts';
import type { CartTree } from './tree.ts';

/** A node of a CART tree, in ranges. */
export class ReplayedCartNode implements ReplayedNode {
  readonly index;
  readonly depth;
  readonly seed;
  readonly rows;
  readonly table;
  readonly terms;
  readonly scoring;
  readonly gainUnit;
  readonly share;
  readonly tie;
  readonly isPure;
  readonly isBlurred = false;
  readonly division: Division | undefined;
  readonly departures: readonly NodeDeparture[];
  readonly parent: ReplayedCartNode | undefined;
  readonly region: Region<number | number[]>;
  readonly errors: NodeErrors;
  readonly #tree: CartTree;
  readonly #ceilings: CartCeilings;
  readonly #recoveredDraw: number[] | undefined;

  constructor(
    tree: CartTree,
    arrival: Arrival<ReplayedCartNode>,
    departuresAt: (node: ReplayedCartNode) => NodeDeparture[],
    recoveredDraw: number[] | undefined,
  ) {
    const { index, depth, seed, rows, from } = arrival;
    const { table, task, rules, boosted } = tree;
    const region = regionOf(rows, task, from?.handedDown.region, table.spareNumbers);
    this.#tree = tree;
    this.#ceilings = from ? from.handedDown.#ceilings : new CartCeilings(region, table);
    this.#recoveredDraw = recoveredDraw;
    this.table = table;
    this.parent = from?.handedDown;
    this.region = region;
    this.index = index;
    this.depth = depth;
    this.seed = seed;
    this.rows = rows;
    this.terms = region.terms;
    this.scoring = region.scoring;
    this.gainUnit = region.unit;
    this.share = region.node.weight;
    this.tie = TIED * region.impurity;
    this.isPure = region.isPure;
    this.errors = nodeErrors(rules.arithmetic, region, boosted?.noise);
    const { split } = tree.nodes[index];
    this.division = split && this.#divide(arrival, split);
    this.departures = departuresAt(this);
  }

  figures(): Figure[] {
    const { nodes, rules } = this.#tree;
    const { errors, region } = this;
    const figure = (
      name: 'rows' | 'weight' | 'impurity',
      equation: string,
      error: number,
    ): Figure => ({
      equation,
      message: `the stored ${name === 'rows' ? 'count of rows' : name} is not the node's`,
      found: nodes[this.index][name],
      range: around(region.node[name], error),
    });
    const squaredNoise = region.isPure ? errors.mean * errors.mean : 0;
    const ofImpurity = 2 * errors.gain * region.unit + squaredNoise;
    return [
      ...this.#values(),
      figure('rows', 'cart/partition', 0),
      figure('weight', 'conventions/weights', errors.share * region.node.weight),
      figure('impurity', rules.impurity, ofImpurity + gainError(this.departures)),
    ];
  }

  drawnFeatures(): readonly number[] | undefined {
    const { table, rules, task } = this.#tree;
    const { maxFeatures } = rules.limits;
    const isLost = maxFeatures < table.columns.length && task.seed === undefined;
    if (isLost || rules.unrecorded.has('maxFeatures')) return this.#recoveredDraw;
    return featureSample(table, this.rows, maxFeatures, this.seed);
  }

  leastChild(): ChildLimits {
    const { rows, weight } = childLimits(this.region, this.#tree.rules.limits);
    // A child whose weight is tied with the limit may fall on either side of it in another's arithmetic.
    return { rows, weight: weight * (1 + 2 * TIED + this.errors.share) };
  }

  ceilings(wanted: Wanted): Float64Array | undefined {
    return this.#ceilings.of(this.region, wanted, this.#tree.rules.limits.maxDepth - this.depth);
  }

  gainOf({ gain }: Pick<Candidate, 'gain'>): Range {
    // Only rounding makes a gain negative.
    return around(Math.max(0, gain), this.errors.gain);
  }

  gainToSplit(): number {
    const { maxDepth, minSamplesSplit, minImpurityDecrease } = this.#tree.rules.limits;
    const { value, impurity, isPure } = this.region;
    const isNoise = typeof value === 'number' && impurity < 2 * this.errors.gain;
    if (isPure || isNoise || this.depth >= maxDepth || this.rows.length < minSamplesSplit) {
      return Infinity;
    }
    return minImpurityDecrease > 0 ? minImpurityDecrease / (this.share * this.gainUnit) : -Infinity;
  }

  /** The mean target, or the first class's share that is wrong. A loss sets a boosted leaf. */
  #values(): Figure[] {
    const { nodes, boosted, rules } = this.#tree;
    const { value, split } = nodes[this.index];
    if (boosted && !split) return [boosted.leaf(this.rows, Number(value))];
    const [stored, computed] = [asOutputs(value ?? []), asOutputs(this.region.value)];
    if (rules.hasLabelLeaves && !split) return [this.#label(stored.indexOf(1), computed)];
    const isWrong = (mean: number, k: number): boolean =>
      !(Math.abs(stored[k] - mean) <= this.errors.mean);
    const k = computed.findIndex(isWrong);
    if (k === -1) return [];
    const isMean = typeof value === 'number';
    const effect: Figure['effect'] = (error) =>
      isMean ? shiftEffect(this.rows.length, error) : rowsEffect(this.rows.length);
    const meaning = isMean ? "mean of the node's targets" : `share of class ${k} in the node`;
    return [
      {
        equation: boosted ? 'gbdt/pseudo-residual' : 'cart/region-value',
        message: `the value is not the ${meaning}`,
        found: stored[k],
        range: around(computed[k], this.errors.mean),
        effect: split ? undefined : effect,
      },
    ];
  }

  #label(k: number, shares: number[]): Figure {
    return {
      equation: 'statistics/majority',
      message: `class ${k} does not have the largest share of the leaf`,
      found: shares[k],
      range: around(largest(shares), 2 * this.errors.mean),
      effect: () => rowsEffect(this.rows.length),
    };
  }

  #divide(position: Position, stored: Split): Division {
    const { features, hasMidpoints } = this.#tree.rules;
    const column = this.table.columns[stored.feature];
    let [split, midpoint]: [Split, Figure?] = [stored];
    if (stored.kind === 'threshold') {
      // The library compares rounded features, and the table holds them unrounded.
      const read = (value: number): number => roundedTo(features, value);
      const { lower, upper } = neighbours(column, this.rows, (x) => read(x) <= stored.threshold);
      const middle = threshold(read(lower), read(upper));
      split = { ...stored, threshold: lower };
      midpoint = midpointFigure(stored.threshold, around(middle, NOISE * Math.abs(middle)));
    }
    const positions = childPositions(this.table, position, split.feature, split);
    const [left, right] = positions.map(({ rows }) => rows);
    this.#ceilings.sums?.divide(this.rows, left, right);
    const { rows, weights, gain } = divisionInto(this.region, [left, right]);
    return {
      split,
      positions,
      isCandidate: !rows.includes(0) && ['threshold', 'presence'].includes(split.kind),
      rows,
      weights,
      gain: this.gainOf({ gain }),
      limits: this.#limits(Math.min(...weights)),
      placement: hasMidpoints ? midpoint : undefined,
    };
  }

  /** @see spec/cart.md#stopping-rules */
  #limits(lighterWeight: number): Limit[] {
    const { maxDepth, minSamplesSplit, minWeightFractionLeaf: least } = this.#tree.rules.limits;
    const share = (this.region.node.weight * lighterWeight) / this.region.weight;
    return [
      {
        message: 'the tree is deeper than maxDepth',
        found: around(this.depth + 1),
        allowed: atMost(around(maxDepth)),
      },
      {
        message: 'the node has fewer rows than minSamplesSplit',
        found: around(this.rows.length),
        allowed: atLeast(around(minSamplesSplit)),
      },
      {
        message: 'a child is lighter than minWeightFractionLeaf',
        found: around(share, this.errors.share * share),
        allowed: atLeast(around(least, least - leastTiedWith(least))),
      },
    ];
  }
}
