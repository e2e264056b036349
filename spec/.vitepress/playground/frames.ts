// A fit, as one frame for each round. The page only draws them, so scrubbing computes nothing.
import { fit, ParameterError, stages } from '../../../src/index.ts';
import type { Data, Model, ModelOf, Rounds, Stage, Tree } from '../../../src/index.ts';
import type { SecondOrderTree } from '../../../src/model/second-order.ts';
import { magnitude, tabulate } from '../../../src/numerics/vector.ts';
import type { AxisRange } from '../../../src/report/plots/axes.ts';
import { gridOf, middles, type Scene } from './scene.ts';
import { methodOf, MOST, type FitSettings, type MethodName } from './settings.ts';

/** A split, as a line across its node's box. */
export type SplitLine = Record<'x1' | 'x2' | 'y1' | 'y2', number>;

export interface Frame {
  /** For each cell of the grid, the predicted number or the place of the predicted class. */
  surface: Float64Array;
  /** For each cell, the predicted class's probability. Empty for regression. */
  confidence: Float32Array;
  /** For each point, what this round's tree saw: its weight, pseudo-residual or gradient, over round 1's mean. */
  sizes: Float64Array;
  /** The points that the model so far gets wrong. Empty for regression. */
  mistakes: number[];
  cuts: SplitLine[];
  /** The curves' values at this round, by name. */
  measures: Record<string, number>;
  /** What the round itself found, such as its learner's error and vote, by name. */
  outcome: Record<string, number>;
}

export interface FinishedFit {
  algorithm: MethodName;
  data: Data;
  model: ModelOf<MethodName>;
  rounds: Rounds[MethodName][];
}

type MethodRound = Rounds[MethodName];

export function runFit(
  scene: Scene,
  settings: FitSettings,
  onRound: (round: number) => void,
): FinishedFit {
  const { featureNames, targetName, columns, targets } = scene;
  const data = { features: { columns }, targets, featureNames, targetName };
  const { objective, hasRate, hasPenalties } = methodOf(settings);
  if (hasRate && settings.rounds > MOST.rounds) {
    throw new ParameterError('nEstimators', `cannot be ${settings.rounds}`);
  }
  const parameters = {
    maxDepth: settings.depth,
    ...(objective && { [objective.parameter]: settings.loss }),
    ...(hasRate && { learningRate: settings.rate, nEstimators: settings.rounds }),
    ...(hasPenalties && { regLambda: settings.lambda, gamma: settings.gamma }),
  };
  const rounds: MethodRound[] = [];
  const { algorithm } = settings;
  const model = fit(algorithm, data, parameters, (round) => {
    onRound(rounds.push(round));
  });
  return { algorithm, data, model, rounds };
}

export function* framesOf(
  scene: Scene,
  { algorithm, data, model, rounds }: FinishedFit,
): Generator<Frame, void> {
  const { classes, targets } = scene;
  const atPoints = stages<Model>(model, data.features);
  const unit = mean(sizesOf(rounds[0], targets.length)) || 1;
  for (const grid of stages<Model>(model, { columns: gridColumns(scene) })) {
    const round = rounds[grid.round - 1];
    const { predictions } = atPoints.next().value as Stage;
    const mistakes = classes
      ? [...targets.keys()].filter((i) => predictions[i] !== targets[i])
      : [];
    const squares = tabulate(
      targets.length,
      (i) => (Number(targets[i]) - Number(predictions[i])) ** 2,
    );
    yield {
      surface: new Float64Array(
        grid.predictions.map((label) => classes?.indexOf(label) ?? Number(label)),
      ),
      confidence: new Float32Array(grid.probabilities?.map((shares) => Math.max(...shares)) ?? []),
      sizes: sizesOf(round, targets.length).map((size) => size / unit),
      mistakes,
      cuts: treesOf(round).flatMap((tree) => cutsOf(tree, 0, [scene.across, scene.up])),
      outcome: outcomeOf(algorithm, round),
      measures: {
        ...(classes && { 'training error': mistakes.length / targets.length }),
        ...('errorBound' in round && { 'bound Π Z': round.errorBound }),
        ...('trainingLoss' in round
          ? { 'training loss': round.trainingLoss }
          : !classes && { 'training RMSE': Math.sqrt(mean(squares)) }),
      },
    };
  }
}

function outcomeOf(algorithm: MethodName, round: MethodRound): Frame['outcome'] {
  if ('error' in round) {
    // RegionBoost's α only moves the weights.
    const hasVote = 'alpha' in round && algorithm !== 'region-boost';
    return { 'error ε': round.error, ...(hasVote && { 'vote α': round.alpha }) };
  }
  const leaves = treesOf(round).flatMap(({ nodes }) =>
    nodes.flatMap(({ split }) => (split ? [] : 1)),
  );
  return { ...('trainingLoss' in round && { loss: round.trainingLoss }), leaves: leaves.length };
}

/** Row by row, from the bottom left. */
function gridColumns(scene: Scene): Float64Array[] {
  const [width, height] = gridOf(scene);
  const [xs, ys] = [middles(scene.across, width), middles(scene.up, height)];
  return [
    tabulate(width * height, (cell) => xs[cell % width]),
    tabulate(width * height, (cell) => ys[Math.floor(cell / width)]),
  ].slice(0, scene.columns.length);
}

function sizesOf(round: MethodRound, rowCount: number): Float64Array {
  if ('weights' in round) return round.weights;
  const largestOf = (perScore: Float64Array[]): Float64Array =>
    tabulate(rowCount, (row) => magnitude(perScore.map((values) => values[row])));
  if ('pseudoResiduals' in round) return largestOf(round.pseudoResiduals);
  if ('derivatives' in round) return largestOf(round.derivatives.map(({ gradients }) => gradients));
  return new Float64Array(rowCount).fill(1);
}

type AnyTree = Tree<unknown> | SecondOrderTree;

function treesOf(round: MethodRound): AnyTree[] {
  if ('trees' in round) return round.trees;
  return ['tree' in round ? round.tree : round.hypothesis];
}

function cutsOf(tree: AnyTree, node: number, box: AxisRange[]): SplitLine[] {
  const { split } = tree.nodes[node];
  // The playground's features are numbers, never categories.
  if (!split || split.kind === 'category') return [];
  // Rows with a missing value go right, and have no place in the plot.
  if (split.kind === 'presence') return cutsOf(tree, split.left, box);
  const { feature, threshold } = split;
  const [low, high] = box[feature];
  const [[x1, x2], [y1, y2]] = box.with(feature, [threshold, threshold]);
  return [
    { x1, x2, y1, y2 },
    ...cutsOf(tree, split.left, box.with(feature, [low, threshold])),
    ...cutsOf(tree, split.right, box.with(feature, [threshold, high])),
  ];
}

function mean(values: Float64Array): number {
  return values.reduce((total, value) => total + value / values.length, 0);
}
