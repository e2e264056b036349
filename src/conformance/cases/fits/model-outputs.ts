import { secondOrderTrees } from '../../../model/families/second-order.ts';
import { importances } from '../../../model/importances.ts';
import type { Model } from '../../../model/model.ts';
import type { Inputs } from '../../../model/offsets.ts';
import { predict, probabilities, rawScores, stages, treesOf } from '../../../model/predict.ts';
import type { SecondOrderSplit } from '../../../model/second-order.ts';
import { preorder } from '../../../trees/walk.ts';
import { hasMissingValues, inputsAt, type Part, type Points } from '../sensitivity/routing.ts';

/** The outputs that follow from a model alone. Those that are not wanted may be left out. */
export function modelOutputs(
  model: Model,
  points: Points,
  isWanted: (output: string) => boolean,
): object {
  const at = (part: Part, name: string, give: Give): object =>
    isWanted(name) && points[part].length > 0
      ? { [name]: give(model, inputsAt(points, part)) }
      : {};
  return {
    classes: 'classes' in model ? model.classes : undefined,
    ...splitOutputs(model, hasMissingValues(points)),
    ...at('training', 'stagedScores', stagedScoresOf),
    ...at('training', 'scores', scoresOf),
    ...at('training', 'probabilities', probabilitiesOf),
    ...at('training', 'predictions', predict),
    ...at('unseen', 'stagedUnseenScores', stagedScoresOf),
    ...at('unseen', 'unseenScores', scoresOf),
    ...at('unseen', 'unseenProbabilities', probabilitiesOf),
    ...at('unseen', 'unseenPredictions', predict),
    importances: isWanted('importances') ? importances(model) : undefined,
  };
}

/** Each tree's splits, in preorder. */
export function splitOutputs(model: Model, hasMissing: boolean): object {
  const trees: { nodes: { split?: SecondOrderSplit }[] }[] =
    model.algorithm === 'second-order' ? secondOrderTrees(model) : treesOf(model);
  const inPreorder = trees.map(({ nodes }) => preorder(nodes).reached.map((at) => nodes[at].split));
  const splits = (read: (split: SecondOrderSplit) => unknown): unknown[][] =>
    inPreorder.map((tree) => tree.map((split) => (split ? read(split) : null)));
  const hasCategories = 'categorical' in model;
  return {
    splitFeatures: splits((split) => split.feature),
    splitThresholds: splits(thresholdOf),
    splitCategories: hasCategories
      ? splits((split) => (split.kind === 'category' ? split.categories : null))
      : undefined,
    splitMissing:
      hasMissing || hasCategories
        ? splits((split) => (split.kind === 'presence' ? 'right' : split.missing))
        : undefined,
  };
}

function thresholdOf(split: SecondOrderSplit): number | null {
  if (split.kind === 'category') return null;
  return split.kind === 'presence' ? Infinity : split.threshold;
}

type Give = (model: Model, inputs: Inputs) => unknown;

// A single tree's scores would only repeat its predictions or probabilities.
const scoresOf: Give = (model, inputs) => ('tree' in model ? undefined : rawScores(model, inputs));

const stagedScoresOf: Give = (model, inputs) =>
  'tree' in model ? undefined : Array.from(stages(model, inputs), (stage) => stage.rawScores);

const probabilitiesOf: Give = (model, inputs) =>
  'classes' in model ? probabilities(model, inputs) : undefined;
