import { treeImportance } from '../../equations/cart/importance.ts';
import { rowsByLeaf, treeFunction } from '../../equations/cart/tree-function.ts';
import { runningMean } from '../../equations/ensembles/running-mean.ts';
import { fillAt, indices, type Columns } from '../../numerics/vector.ts';
import type { ForestModel } from '../forest.ts';
import { classChooser } from '../libraries.ts';
import type { Scorer, RoundRange } from '../scorers.ts';
import type { Tree } from '../tree.ts';
import { decreases, type Family } from './family.ts';

export type ForestTree = Tree<number | number[]>;

export const FOREST: Family<ForestModel> = {
  scorer: forestScorer,
  trees: forestTrees,
  /** @see spec/ensembles.md#importance */
  importances(model) {
    const shares = forestTrees(model).flatMap((tree) =>
      treeImportance(decreases(tree), model.features.length).map((decrease, feature) => ({
        feature,
        decrease,
      })),
    );
    return treeImportance(shares, model.features.length);
  },
};

function forestTrees({ rounds }: ForestModel): ForestTree[] {
  return rounds.map(({ tree }) => tree);
}

/** What a tree adds to the average at a row: its class shares, or its one number. */
function treeOutputs({ nodes }: ForestTree, columns: Columns, row: number): number[] {
  return asOutputs(treeFunction(nodes, columns, row));
}

/** The function that gives every tree's outputs at a row. Each tree routes all the rows at once. */
export function outputsByRow(
  trees: readonly ForestTree[],
  columns: Columns,
): (row: number) => number[][] {
  const all = indices(columns[0].length);
  const leaves = trees.map(({ nodes }) => {
    const leafOfRow = new Int32Array(all.length);
    for (const [leaf, rows] of rowsByLeaf(nodes, columns, all)) fillAt(leafOfRow, rows, leaf);
    return leafOfRow;
  });
  return (row) => trees.map(({ nodes }, t) => asOutputs(nodes[leaves[t][row]].value));
}

function asOutputs(value: number | number[]): number[] {
  return typeof value === 'number' ? [value] : value;
}

function forestScorer(model: ForestModel, { from, to }: RoundRange): Scorer {
  // All rows go through one tree before the next, since a whole forest is too large for any cache.
  const advance: Scorer['advance'] = (before, columns) =>
    model.rounds
      .slice(from, to)
      .reduce(
        (means, { tree }, t) =>
          means.map((mean, row) =>
            runningMean(mean, treeOutputs(tree, columns, row), from + t + 1),
          ),
        [...before],
      );
  if (!('classes' in model)) return { start: [0], advance, prediction: ([mean]) => mean };
  const choose = classChooser(model.library);
  return {
    start: model.classes.map(() => 0),
    advance,
    prediction: (shares) => model.classes[choose(shares)],
    probabilities: (shares) => [...shares],
  };
}
