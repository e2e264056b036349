import { weightedMedian } from '../../equations/adaboost-r2/weighted-median.ts';
import { treeFunction } from '../../equations/cart/tree-function.ts';
import { runningQuantiles } from '../../numerics/running-quantile.ts';
import type { Columns } from '../../numerics/vector.ts';
import type { ModelHeader } from '../header.ts';
import type { BoostingParameters, TreeParameters } from '../parameters.ts';
import { alphaOf, type Voter } from '../rounds.ts';
import { rowByRow, type Scorer } from '../scorers.ts';
import type { Index, RegressionTree } from '../tree.ts';
import type { Family } from './family.ts';
import { memberImportances, memberTrees } from './members.ts';

export interface AdaBoostR2Parameters extends BoostingParameters, TreeParameters {
  /** The loss of a row, from its error as a share of the largest: linear, square or exponential. */
  loss: 'linear' | 'square' | 'exponential';
}

/** One round of AdaBoost.R2. Its error is the average loss. */
export interface ResampledVoter extends Voter<RegressionTree> {
  /**
   * The rows of the data that another library drew, with repeats. boostref's follow from its seed.
   * @minItems 1
   */
  sample?: Index[];
}

export interface AdaBoostR2Model extends ModelHeader {
  algorithm: 'adaboost-r2';
  parameters: Partial<AdaBoostR2Parameters>;
  /** @minItems 1 */
  rounds: ResampledVoter[];
}

export const ADABOOST_R2: Family<AdaBoostR2Model> = {
  scorer: medianScorer,
  stages: medianStages,
  trees: memberTrees,
  importances: memberImportances,
};

function medianScorer(model: AdaBoostR2Model): Scorer {
  const alphas = model.rounds.map(alphaOf);
  return scorerOf((columns, row) => weightedMedian(outputsAt(model, columns, row), alphas));
}

/** A median cannot be carried forward as a sum can, so each row's medians are all found at once. */
function* medianStages(model: AdaBoostR2Model, columns: Columns): Generator<Scorer> {
  const alphas = model.rounds.map(alphaOf);
  const medians = Array.from(columns[0], (_, row) =>
    runningQuantiles(outputsAt(model, columns, row), alphas, 0.5),
  );
  for (const t of alphas.keys()) yield scorerOf((_, row) => medians[row][t]);
}

function outputsAt({ rounds }: AdaBoostR2Model, columns: Columns, row: number): number[] {
  return rounds.map(({ hypothesis }) => treeFunction(hypothesis.nodes, columns, row));
}

function scorerOf(medianAt: (columns: Columns, row: number) => number): Scorer {
  return {
    start: [0],
    advance: rowByRow((_, columns, row) => [medianAt(columns, row)]),
    prediction: ([median]) => median,
  };
}
