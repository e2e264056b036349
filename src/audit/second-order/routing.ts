// A fit must sum each node before it knows the children. An audit has the whole tree, so it sums
// only the leaves, and adds children to get their parent. See spec/second-order.md#children-first.
import { Ceilings, type Wanted } from '../../trees/ceilings.ts';
import { preorder, walk, type Position } from '../../trees/walk.ts';
import type { Range } from '../range.ts';
import type { ReplayedNode } from '../tree/node.ts';
import { binsOfLargeNodes, type CategoryBins } from './category-bins.ts';
import { bothTotals, rangedSums, totalsOver, type NodeSums, type Totals } from './ranges.ts';
import { printed, type SecondOrderRanges } from './ranges.ts';
import type { StoredTree } from './tree.ts';

/** What the ceilings need to know of a node. */
interface RoutedNode extends Pick<ReplayedNode, 'index' | 'division'> {
  tree: StoredTree;
  ranges: SecondOrderRanges;
  score: Range;
}

/** How far each feature's cuts can lower a node's sum of squares, and the candidates that were scanned. */
interface NodeCeilings extends Wanted {
  ofFeatures: Float64Array;
  /** The same for all cuts but the best one on the feature of its split. */
  runnerUp: number;
}

/** The rows, sums and ceilings of every node of a tree, by its place in the tree's list. */
export class RoutedTree {
  readonly positions: Position[] = [];
  readonly #tree: StoredTree;
  /** Ascending, which is the quickest order to read them in. */
  readonly #rows: Int32Array;
  readonly #childrenFirst: number[];
  readonly #totals: Totals[] = [];
  readonly #categoryBins: (CategoryBins | undefined)[][] = [];
  /** By the least rows of a child, which a library may count in its own way. */
  readonly #ceilings: (NodeCeilings | undefined)[][] = [];

  constructor(tree: StoredTree, rows: Int32Array) {
    const { nodes } = tree;
    this.#tree = tree;
    this.#rows = rows;
    this.#childrenFirst = preorder(nodes).reached.reverse();
    walk(tree.scope.table, { rows }, (arrival) => {
      const { split } = nodes[arrival.index];
      this.positions[arrival.index] = arrival;
      return split && { split, handedDown: undefined };
    });
    for (const index of this.#childrenFirst) {
      const { split } = nodes[index];
      this.#totals[index] = split
        ? bothTotals(this.#totals[split.left], this.#totals[split.right])
        : totalsOver(this.positions[index].rows, tree);
    }
  }

  sumsAt(index: number): NodeSums {
    return rangedSums(this.#totals[index], this.#tree);
  }

  /** Only a large node has them, and only for a categorical feature. */
  categoryBinsAt(index: number, j: number): CategoryBins | undefined {
    const feature = this.#tree.scope.table.features[j];
    if (feature.splits !== 'categories') return undefined;
    this.#categoryBins[j] ??= binsOfLargeNodes(
      this.#tree,
      feature,
      this.positions,
      this.#childrenFirst,
    );
    return this.#categoryBins[j][index];
  }

  ceilingsAt(index: number, leastRows = leastChildIn(this.#tree).rows): NodeCeilings | undefined {
    return (this.#ceilings[leastRows] ??= this.#allCeilings(leastRows))[index];
  }

  /** For each wanted feature, a gain that none of the node's candidates exceeds. */
  ceilings(node: RoutedNode, wanted: Wanted): Float64Array | undefined {
    const falls = this.#ceilingsFor(node, wanted)?.ofFeatures;
    if (!falls) return undefined;
    const gains = this.#tree.scope.table.spareCeilings;
    for (const j of wanted.features) gains[j] = gainAtMost(node, falls[j]);
    return gains;
  }

  /** Whether the ceilings show that no candidate but the node's own split gains `floor`. */
  standsAlone(node: RoutedNode, wanted: Wanted, floor: number): boolean {
    const [{ division }, known] = [node, this.#ceilingsFor(node, wanted)];
    if (!known || division?.split.kind !== 'threshold') return false;
    const { feature, threshold } = division.split;
    const { splits } = this.#tree.scope.table.features[feature];
    const isAmongCuts =
      known.features.includes(feature) &&
      typeof splits === 'object' &&
      splits.includes(threshold) &&
      Math.min(...division.rows) >= known.least.rows &&
      Math.min(...division.weights) >= known.least.weight;
    const others = wanted.features.map((j) =>
      j === feature ? known.runnerUp : known.ofFeatures[j],
    );
    return isAmongCuts && others.every((fall) => gainAtMost(node, fall) < floor);
  }

  /** A node's ceilings, if they hold for all these candidates, and for the score that it is replayed with. */
  #ceilingsFor({ index, tree }: RoutedNode, { features, least }: Wanted): NodeCeilings | undefined {
    if (tree.leafScore ?? (tree.boundedScore && !tree.keepsCeilings)) return undefined;
    const known = this.ceilingsAt(index, least.rows);
    if (!known || least.weight < known.least.weight) return undefined;
    const covered = this.#tree.scope.table.featuresAmong(features, known.features);
    return covered.length === features.length ? known : undefined;
  }

  #allCeilings(leastRows: number): (NodeCeilings | undefined)[] {
    const tree = this.#tree;
    const { nodes, scope, terms, growth } = tree;
    const rowsAt = (index: number): Int32Array => this.positions[index].rows;
    const ceilings = new Ceilings(scope.table, { rows: this.#rows, terms, lambda: growth.lambda });
    const least = { ...leastChildIn(tree), rows: leastRows };
    const all = new Array<NodeCeilings | undefined>(nodes.length);
    for (const index of this.#childrenFirst) {
      const [{ split }, { rows, depth }] = [nodes[index], this.positions[index]];
      if (split) ceilings.sums.join(rows, rowsAt(split.left), rowsAt(split.right));
      else if (isClosed(tree, depth)) continue;
      const features = scope.knowsFeatures ? tree.featuresAt(index) : scope.searched.features;
      const ofFeatures = ceilings.of(rows, { features, least }, (fall) => fall)?.slice();
      const runnerUp = split ? ceilings.runnersUp[split.feature] : Infinity;
      all[index] = ofFeatures && { features, least, ofFeatures, runnerUp };
    }
    return all;
  }
}

function gainAtMost({ ranges, score }: RoutedNode, fall: number): number {
  return ranges.region.gainAtMost(fall, score.value);
}

/** The least that a child may hold, by the recorded limits. */
export function leastChildIn(tree: StoredTree): Wanted['least'] {
  const { minSamplesLeaf, minChildWeight } = tree.growth;
  return { rows: Math.max(1, minSamplesLeaf), weight: printed(tree, minChildWeight).high };
}

/** Whether a leaf at this depth needs no search. */
export function isClosed({ growth, scope }: StoredTree, depth: number): boolean {
  return !scope.knowsFeatures || depth >= (growth.maxDepth ?? Infinity);
}
