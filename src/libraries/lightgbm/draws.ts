import type { TrainingSet } from '../../algorithms/training-set.ts';
import type { Sampler, TreeDraw } from '../../audit/second-order/draws.ts';
import { depthsOf } from '../../audit/tree/limits.ts';
import { partition } from '../../equations/cart/partition.ts';
import { trainedRounds } from '../../model/families/second-order.ts';
import type { SeededDraws } from '../../model/library-settings.ts';
import type { SecondOrderGrowth, SecondOrderModel } from '../../model/second-order.ts';
import type { SecondOrderNode, SecondOrderTree } from '../../model/second-order.ts';
import { indices, rowsWhere } from '../../numerics/vector.ts';
import { Generator } from './generator.ts';

type Trees = readonly SecondOrderTree[];
type MustSplit = Parameters<Sampler>[1];

/** Each block of this many rows has a generator of its own. */
const BLOCK = 1024;

/** @see spec/lightgbm.md#draws */
export function sampler(model: SecondOrderModel, set: TrainingSet): Sampler | undefined {
  const { growth, nEstimators } = model.parameters;
  const draws = growth?.draws;
  if (!growth || !draws) return undefined;
  const { colsampleBytree = 1, colsampleBynode = 1 } = growth;
  const [limits, { bagRounds }] = [growth, draws];
  const all = [...model.features.keys()];
  const drawable = colsampleBytree * colsampleBynode < 1 ? draws.features : all;
  // A model could hide a feature from the search by saying that it was never drawn.
  if (all.some((j) => model.bins?.[j].length && !drawable.includes(j))) return undefined;

  const nextBag = bagsOf(growth, draws, set.targets);
  let generator = new Generator(draws.featureSeed);
  // The draw that it makes while setting up goes unused.
  generator.sample(drawable, colsampleBytree);
  const rounds = trainedRounds(model);
  const idle = model.start.map(() => ({ nodes: [{}] }));
  let spareAttempts = (nEstimators ?? rounds.length) - rounds.length;
  let [grownRounds, rows]: [number, Int32Array?] = [0];

  function attempt(trees: Trees, from: Generator, bag: Int32Array): TreeDraw[] {
    return trees.map(({ nodes }) => {
      const ofTree = from.sample(drawable, colsampleBytree);
      if (colsampleBynode === 1) return { rows: bag, featuresAt: () => ofTree };
      const searched = searchedNodes(nodes, limits);
      const byNode = new Map(searched.map((node) => [node, from.sample(ofTree, colsampleBynode)]));
      return { rows: bag, featuresAt: (node) => byNode.get(node) ?? [] };
    });
  }

  /** LightGBM keeps no round in which no tree splits, but such an attempt has used up its draws. */
  function drawRound(trees: Trees | undefined, mustSplit: MustSplit): TreeDraw[] {
    for (;;) {
      const isDue = grownRounds % bagRounds === 0 && rows?.length !== set.targets.length;
      const bag = (rows = rows && !isDue ? rows : nextBag());
      if (!trees && spareAttempts <= 0)
        return idle.map(() => ({ rows: bag, featuresAt: () => [] }));
      const ifIdle = generator.copy();
      const drawn = attempt(trees ?? idle, generator, bag);
      const isStored = (): boolean | undefined =>
        trees?.every(({ nodes }, k) => fitsRoot(nodes, drawn[k], set));
      if (spareAttempts <= 0 || isStored() || attempt(idle, ifIdle, bag).some(mustSplit)) {
        grownRounds += Number(trees?.some(({ nodes }) => nodes.length > 1));
        return drawn;
      }
      generator = ifIdle;
      spareAttempts--;
    }
  }

  let ofRound: TreeDraw[];
  return ({ round, k }, mustSplit) => {
    if (k === 0) ofRound = drawRound(rounds.at(round - 1)?.trees, mustSplit);
    return ofRound[k];
  };
}

/** Whether a draw has the root's feature, and gives its children their stored counts. */
function fitsRoot(
  nodes: readonly SecondOrderNode[],
  { rows, featuresAt }: TreeDraw,
  set: TrainingSet,
): boolean {
  const { split } = nodes[0];
  if (!split) return true;
  const left = partition(rows.slice(), split, set.columns[split.feature], rows.slice());
  const hasCounts = left === nodes[split.left].rows && rows.length === nodes[0].rows;
  return hasCounts && featuresAt(0).includes(split.feature);
}

function bagsOf(
  { subsample = 1 }: SecondOrderGrowth,
  { rowSeed, classShares }: SeededDraws,
  targets: Float64Array,
): () => Int32Array {
  if (subsample === 1 && !classShares) return () => indices(targets.length);
  const length = Math.ceil(targets.length / BLOCK);
  const generators = Array.from({ length }, (_, block) => new Generator(rowSeed + block));
  return () =>
    rowsWhere(targets.length, (row) => {
      const share = classShares?.[targets[row]] ?? subsample;
      return generators[Math.floor(row / BLOCK)].uniform() < share;
    });
}

/** The nodes whose best split it looked for, in turn. An imported tree lists pairs of children as they were made. */
function searchedNodes(
  nodes: readonly SecondOrderNode[],
  { maxDepth, maxLeafNodes, minSamplesLeaf }: SecondOrderGrowth,
): number[] {
  const depths = depthsOf(nodes);
  const searched = [0];
  for (let left = 1; left < nodes.length; left += 2) {
    const [leftRows, rightRows] = [left, left + 1].map((node) => Number(nodes[node].rows));
    const isTreeFull = (left + 3) / 2 === maxLeafNodes;
    const areSmall = Math.max(leftRows, rightRows) < 2 * minSamplesLeaf;
    if (isTreeFull || areSmall || depths[left] === maxDepth) continue;
    searched.push(...(leftRows < rightRows ? [left, left + 1] : [left + 1, left]));
  }
  return searched;
}
