import type { TreeClassifierParameters } from '../../model/parameters.ts';
import type { ClassificationTree } from '../../model/tree.ts';
import { treeClasses, treeClassifier, type WeakLearner } from '../../model/weak-learner.ts';
import { Random } from '../../numerics/random.ts';
import { indices, type Columns } from '../../numerics/vector.ts';
import { classCriterion } from '../cart/class-criterion.ts';
import type { Criterion } from '../cart/criterion.ts';
import { growTree } from '../cart/grow.ts';
import { limitsOf } from '../cart/limits.ts';
import { SortedTable } from '../cart/sorted-table.ts';

/** CART as the weak learner for one fit on these columns, which it sorts once for all rounds. */
export function treeLearner(
  columns: Columns,
  parameters: TreeClassifierParameters,
): WeakLearner<ClassificationTree> {
  const table = new SortedTable(columns);
  const limits = limitsOf(parameters, columns);
  const rows = indices(columns[0].length);
  const random = new Random(parameters.randomState);
  let criterion: Criterion<number[]> | undefined;
  return {
    name: 'tree',
    fit({ labels, classCount, logWeights }) {
      criterion ??= classCriterion(labels, classCount, parameters.criterion);
      return growTree(table, { rows, logWeights, criterion, seed: random.next() }, limits);
    },
    predict: treeClassifier(),
    predictAll: treeClasses,
  };
}
