import type { SecondOrderSplit } from '../../model/second-order.ts';
import { ruleOf, type Candidate } from '../../trees/candidates.ts';
import type { Wanted } from '../../trees/ceilings.ts';
import type { ChildLimits } from '../../trees/cuts.ts';
import { childPositions, rootPosition, type Arrival } from '../../trees/walk.ts';
import { shiftEffect } from '../effects.ts';
import type { DepartureName } from '../log.ts';
import { around, atLeast, atMost, holds, padded, smaller, type Range } from '../range.ts';
import type { Division, Figure, Limit, NodeRules, ReplayedNode } from '../tree/node.ts';
import { WRONG_COUNT } from '../wrong-data.ts';
import { absentCategoriesFigure, isSurePrefix, scoringOf, thresholdFigure } from './candidates.ts';
import { partingOf, sumsByCategory, type CategorySums } from './categories.ts';
import { categorySumsIn } from './category-bins.ts';
import { leafWorking } from './leaf-working.ts';
import { asStored, NO_BOUNDS, printed, SecondOrderRanges, sumsOf } from './ranges.ts';
import { signedSumsOf, type NodeSums, type RangedSums } from './ranges.ts';
import { isClosed, leastChildIn, RoutedTree } from './routing.ts';
import type { StoredTree } from './tree.ts';

/** What a library would have done at a node of a second-order tree. */
export interface SecondOrderNodeRules extends NodeRules {
  /** The value that it gives the leaf, and the split's threshold, if those are others. */
  leaf?: () => Range | undefined;
  threshold?: () => Range | undefined;
  /** Figures as the equations give them, where the replay itself follows the library. */
  differences?: () => Figure[];
}

type Departure = DepartureName & SecondOrderNodeRules;

export type DeparturesAt = (node: ReplayedSecondOrderNode) => Departure[];

/** A node of a second-order tree, in ranges. */
export class ReplayedSecondOrderNode implements ReplayedNode {
  readonly index;
  readonly depth;
  readonly rows;
  readonly table;
  readonly terms;
  readonly scoring;
  readonly gainUnit = 1;
  readonly share = 1;
  readonly tie;
  readonly isPure = false;
  readonly isBlurred;
  readonly division: (Division & { children: NodeSums[] }) | undefined;
  readonly departures: readonly Departure[];
  readonly tree: StoredTree;
  readonly parent: ReplayedSecondOrderNode | undefined;
  readonly sums: NodeSums;
  readonly ranges: SecondOrderRanges;
  readonly score: Range;
  readonly #routed: RoutedTree;
  readonly #categorySums: (CategorySums | undefined)[] = [];

  constructor(
    tree: StoredTree,
    arrival: Arrival<ReplayedSecondOrderNode>,
    departuresAt: DeparturesAt,
    routed?: RoutedTree,
  ) {
    const { index, depth, rows, from } = arrival;
    const [parent, side] = [from?.handedDown, Number(from?.side === 'right')];
    const above = parent?.division;
    const bounds = above && parent.ranges.childBounds(above.split.feature, above.children, side);
    this.tree = tree;
    this.parent = parent;
    this.index = index;
    this.depth = depth;
    this.rows = rows;
    this.table = tree.scope.table;
    this.terms = tree.terms;
    this.#routed = parent ? parent.#routed : (routed ?? new RoutedTree(tree, rows));
    this.sums = this.#routed.sumsAt(index);
    this.ranges = new SecondOrderRanges(tree, rows, bounds ?? NO_BOUNDS, signedSumsOf(this.sums));
    this.score = this.ranges.nodeScore(this.sums);
    this.scoring = scoringOf(tree, this.ranges.region, this.score.value);
    this.tie = tree.rounding.ties && tree.rounding.ties * this.ranges.region.scale;
    const { value, high } = this.sums.curvature;
    const isSharp = high - value <= 0.01 * (value + tree.growth.lambda);
    this.isBlurred = !(isSharp && Number.isFinite(this.score.high));
    const { split } = tree.nodes[index];
    this.division = split && this.#divide(split);
    this.departures = departuresAt(this);
  }

  get followsCategories(): boolean {
    return this.parent?.division?.split.kind === 'category';
  }

  categorySums(feature: number): CategorySums {
    const bins = this.#routed.categoryBinsAt(this.index, feature);
    return (this.#categorySums[feature] ??= bins
      ? categorySumsIn(bins, this.table.features[feature], this.tree)
      : sumsByCategory(this.tree, this.rows, feature));
  }

  knownBins(feature: number): Float64Array | undefined {
    return this.#routed.categoryBinsAt(this.index, feature)?.sums;
  }

  figures(): Figure[] {
    const { tree, sums, division } = this;
    const { curvature, gain } = tree.nodes[this.index];
    const isOmitted = tree.omitsRootCurvature && this.depth === 0 && curvature === 0;
    const figures: Figure[] = [
      this.rowsFigure(sums.rows),
      {
        equation: 'second-order/sums',
        message: 'the stored sum of second derivatives is wrong',
        found: isOmitted ? undefined : curvature,
        range: asStored(tree, sums.curvature),
      },
    ];
    if (!division && tree.scope.covers.leaves) figures.push(this.leafFigure(sums));
    if (division && tree.scope.covers.splits) {
      figures.push({
        equation: 'second-order/split-gain',
        message: 'the stored gain is wrong',
        found: gain,
        range: asStored(tree, this.ranges.gain(this.score, division.children)),
        departure: (found) => this.#departureThat(found, 'gain', (range) => asStored(tree, range)),
      });
    }
    for (const departure of this.departures) {
      for (const figure of departure.differences?.() ?? []) {
        figures.push({ ...figure, departure: () => departure });
      }
    }
    return figures;
  }

  rowsFigure(count: number): Figure {
    const found = this.tree.nodes[this.index].rows;
    return { equation: 'second-order/sums', message: WRONG_COUNT, found, range: around(count) };
  }

  /** @see spec/second-order.md#leaf */
  leafFigure(sums: RangedSums): Figure {
    return {
      equation: 'second-order/leaf',
      message: 'the leaf value does not follow from the derivatives of its rows',
      found: this.tree.nodes[this.index].value,
      range: this.ranges.leaf(sums),
      effect: (error) => shiftEffect(sums.rows, error),
      working: sums.rows > 0 ? () => leafWorking(this, sums) : undefined,
      departure: (found) => this.#departureThat(found, 'leaf'),
    };
  }

  drawnFeatures(): readonly number[] | undefined {
    return this.tree.scope.knowsFeatures ? this.tree.featuresAt(this.index) : undefined;
  }

  leastChild(beyondDoubt: boolean): ChildLimits {
    const { rows, weight } = leastChildIn(this.tree);
    const { value, high } = this.sums.curvature;
    return { rows, weight: beyondDoubt && weight > 0 ? weight + (high - value) : weight };
  }

  ceilings(wanted: Wanted): Float64Array | undefined {
    return this.#routed.ceilings(this, wanted);
  }

  standsAlone(wanted: Wanted, floor: number): boolean {
    return this.#routed.standsAlone(this, wanted, floor);
  }

  gainOf(candidate: Candidate): Range | undefined {
    const children = this.#childrenOf(candidate);
    const { weight } = this.leastChild(false);
    if (children.some(({ curvature }) => curvature.low < weight)) return undefined;
    const { feature, categories } = candidate;
    // A library with candidates of its own is judged by those, so the spec's order may be in doubt.
    const needsOrder = categories && !this.departures.some(({ otherSplits }) => otherSplits);
    if (needsOrder && !isSurePrefix(this.categorySums(feature), categories)) return undefined;
    return this.ranges.gain(this.score, children);
  }

  gainToSplit(): number {
    const { tree, depth, tie } = this;
    return isClosed(tree, depth) ? Infinity : printed(tree, tree.growth.gamma).high + tie;
  }

  #childrenOf(candidate: Candidate): RangedSums[] {
    const { feature, categories, missing } = candidate;
    if (categories) {
      const left = missing === 'left' ? [...categories.left, NaN] : categories.left;
      return partingOf(this.categorySums(feature), left).sides;
    }
    const sides = childPositions(this.table, rootPosition(this), feature, ruleOf(candidate));
    return sides.map(({ rows }) => sumsOf(this.tree, rows));
  }

  #divide(split: SecondOrderSplit): Division & { children: NodeSums[] } {
    const positions = [split.left, split.right].map((child) => this.#routed.positions[child]);
    const children = [split.left, split.right].map((child) => this.#routed.sumsAt(child));
    const [left, right] = children;
    return {
      split,
      positions,
      children,
      isCandidate: true,
      rows: [left.rows, right.rows],
      weights: [left.curvature.value, right.curvature.value],
      // The fit may have taken any split that is tied with the best.
      gain: padded(this.ranges.gain(this.score, children), this.tie),
      limits: this.#limits(split.feature, left, right),
      placement: this.tree.hasThresholdRule ? this.#placement(split) : undefined,
    };
  }

  #placement(split: SecondOrderSplit): Figure | undefined {
    const { tree, rows } = this;
    if (split.kind === 'presence') return undefined;
    if (split.kind === 'category') return absentCategoriesFigure(tree, split, rows);
    // Rows of zero weight do not move the threshold, unless one side has no others.
    const { weights } = tree.state.set;
    const weighted = tree.hasWeightlessRows ? rows.filter((row) => weights[row] > 0) : rows;
    const figure = thresholdFigure(tree, split, weighted) ?? thresholdFigure(tree, split, rows);
    return figure && { ...figure, departure: (found) => this.#departureThat(found, 'threshold') };
  }

  /** @see spec/second-order.md#limits */
  #limits(feature: number, left: RangedSums, right: RangedSums): Limit[] {
    const { growth, rounding } = this.tree;
    const least = growth.minChildWeight;
    const weight = {
      message: 'a child is lighter than minChildWeight',
      found: smaller(left.curvature, right.curvature),
      allowed: atLeast(around(least, (rounding.printed + rounding.ties) * least)),
    };
    const direction = this.ranges.region.directionOf(feature);
    if (direction === 0) return [weight];
    const order = {
      message: `the right child's value is ${direction > 0 ? 'below' : 'above'} the left's, against a monotone constraint`,
      found: this.ranges.value(right),
      allowed: (direction > 0 ? atLeast : atMost)(this.ranges.value(left)),
    };
    return [weight, order];
  }

  #departureThat(
    found: number,
    figure: 'gain' | 'leaf' | 'threshold',
    stored = (range: Range): Range => range,
  ): Departure | undefined {
    return this.departures.find((departure) => {
      const range = departure[figure]?.();
      return range && holds(stored(range), found);
    });
  }
}
