import { treeImportance } from '../../equations/cart/importance.ts';
import { classChooser } from '../libraries.ts';
import type { TreeClassifierModel, TreeRegressorModel } from '../model.ts';
import { valuesOf, type Scorer } from '../scorers.ts';
import { decreases, type Family } from './family.ts';

export const SINGLE_TREE: Family<TreeRegressorModel | TreeClassifierModel> = {
  scorer: treeScorer,
  trees: ({ tree }) => [tree],
  importances: ({ tree, features }) => treeImportance(decreases(tree), features.length),
};

function treeScorer(model: TreeRegressorModel | TreeClassifierModel): Scorer {
  if (model.algorithm === 'tree-regressor') {
    return {
      start: [0],
      advance(before, columns) {
        const meanAt = valuesOf(model.tree, columns);
        return before.map(([start], row) => [start + meanAt(row)]);
      },
      prediction: ([mean]) => mean,
    };
  }
  const choose = classChooser(model.library);
  return {
    start: [],
    advance(before, columns) {
      const sharesAt = valuesOf(model.tree, columns);
      return before.map((_, row) => [...sharesAt(row)]);
    },
    prediction: (shares) => model.classes[choose(shares)],
    probabilities: (shares) => [...shares],
  };
}
