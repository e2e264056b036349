import { localAccuracy } from '../../equations/region-boost/local-accuracy.ts';
import { voteShares } from '../../equations/region-boost/probability.ts';
import { vote } from '../../equations/samme/vote.ts';
import { majority } from '../../equations/statistics/majority.ts';
import { tabulate, type Columns } from '../../numerics/vector.ts';
import type { ClassifierHeader } from '../header.ts';
import { neighbourhoods, type Neighbourhoods } from '../neighbourhoods.ts';
import type { AdaBoostParameters } from '../parameters.ts';
import type { Scorer, RoundRange } from '../scorers.ts';
import type { ClassificationTree, Index } from '../tree.ts';
import { treeClasses } from '../weak-learner.ts';
import type { Family } from './family.ts';
import { memberImportances, memberTrees, type Member } from './members.ts';

export interface RegionBoostParameters extends AdaBoostParameters {
  /**
   * The nearest training rows on which each learner's accuracy is measured: a whole number from 1.
   * @asType integer
   * @minimum 1
   */
  nNeighbors: number;
}

/** A training row, which the model keeps in order to find a point's neighbours. */
export interface KeptRow {
  /** null is a missing value. */
  features: (number | null)[];
  /** The row's class, as an index into the model's classes. */
  label: Index;
  /**
   * As a share of the heaviest row's weight.
   * @exclusiveMinimum 0
   * @maximum 1
   */
  weight: number;
}

export interface RegionBoostModel extends ClassifierHeader {
  algorithm: 'region-boost';
  parameters: RegionBoostParameters;
  /** @minItems 1 */
  rounds: Member<ClassificationTree>[];
  trainingRows: KeptRow[];
}

export const REGION_BOOST: Family<RegionBoostModel> = {
  scorer(model, span) {
    const training = keptColumns(model);
    return regionScorer(model, span, training, (columns) =>
      neighbourhoods(training, model.parameters.nNeighbors, columns),
    );
  },
  *stages(model, columns) {
    const training = keptColumns(model);
    const byRow = neighbourhoods(training, model.parameters.nNeighbors, columns);
    for (const t of model.rounds.keys()) {
      yield regionScorer(model, { from: t, to: t + 1 }, training, () => byRow);
    }
  },
  trees: memberTrees,
  importances: memberImportances,
};

/** The training rows' features, by column. */
export function keptColumns({ features, trainingRows }: RegionBoostModel): Columns {
  return features.map((_, j) =>
    tabulate(trainingRows.length, (row) => trainingRows[row].features[j] ?? NaN),
  );
}

/** @see spec/region-boost.md#algorithm */
function regionScorer(
  { classes, rounds, trainingRows }: RegionBoostModel,
  { from, to }: RoundRange,
  training: Columns,
  neighbourhoodsOf: (columns: Columns) => Neighbourhoods,
): Scorer {
  const decidesAlone = rounds[to - 1].perfect;
  const trees = rounds.slice(decidesAlone ? to - 1 : from, to).map(({ hypothesis }) => hypothesis);
  const labels = trainingRows.map(({ label }) => label);
  const weights = trainingRows.map(({ weight }) => weight);
  const agreements = trees.map((tree) => agreementsOf(treeClasses(tree, training), labels));
  return {
    start: classes.map(() => 0),
    advance(before, columns) {
      const { lists, places } = neighbourhoodsOf(columns);
      const accuracies = lists.map((near) => localAccuracies(agreements, weights, near));
      const byTree = trees.map((tree) => treeClasses(tree, columns));
      return before.map((earlier, row) => {
        const choices = byTree.map((ofTree) => ofTree[row]);
        const votes = vote(accuracies[places[row]], choices, classes.length);
        return decidesAlone ? votes : votes.map((ofClass, k) => earlier[k] + ofClass);
      });
    },
    prediction: (votes) => classes[majority(votes)],
    probabilities: voteShares,
  };
}

/** Turns each choice into 1 if it is right, and otherwise −1. */
function agreementsOf(choices: Int32Array, labels: number[]): Int32Array {
  for (let i = 0; i !== choices.length; i++) choices[i] = 2 * Number(choices[i] === labels[i]) - 1;
  return choices;
}

function localAccuracies(agreements: Int32Array[], weights: number[], near: number[]): number[] {
  const ofNear = near.map((i) => weights[i]);
  const onNear = near.map(() => 0);
  return agreements.map((ofTree) => {
    for (let i = 0; i !== near.length; i++) onNear[i] = ofTree[near[i]];
    return localAccuracy(onNear, ofNear);
  });
}
