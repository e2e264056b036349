import { fit } from '../../../algorithms/fit.ts';
import {
  boostSecondOrder,
  type SecondOrderFitRound,
  type SecondOrderSetup,
} from '../../../algorithms/second-order/boost.ts';
import { tableOf } from '../../../algorithms/second-order/settings.ts';
import {
  classificationSet,
  givenWeights,
  regressionSet,
  withOffsets,
} from '../../../algorithms/training-set.ts';
import { classificationLoss, type AnyLoss } from '../../../losses/table.ts';
import {
  secondOrderRegressionLoss,
  secondOrderTrees,
} from '../../../model/families/second-order.ts';
import type {
  SecondOrderModel,
  SecondOrderNode,
  SecondOrderParameters,
} from '../../../model/second-order.ts';
import { Random } from '../../../numerics/random.ts';
import { BinnedTable } from '../../../trees/table.ts';
import type { Draws } from '../case.ts';
import { hasMissingValues } from '../sensitivity/routing.ts';
import { inspectSecondOrder } from '../sensitivity/second-order.ts';
import type { Evaluation, FitArguments } from './evaluator.ts';

export type FittedSecondOrder = SecondOrderModel & { parameters: Required<SecondOrderParameters> };

type Setup = SecondOrderSetup & { loss: AnyLoss };

export function evaluateSecondOrder(problem: FitArguments): Evaluation {
  const { data, parameters, points, given } = problem;
  let rounds: SecondOrderFitRound[] = [];
  const algorithm = problem.algorithm as 'second-order-regressor';
  let model = fit(algorithm, data, parameters, (round) => rounds.push(round)) as FittedSecondOrder;
  const setup = setupOf(model, problem);
  if (given?.bins ?? given?.start !== undefined) {
    const { nEstimators, randomState } = model.parameters;
    rounds = [...boostSecondOrder(setup, nEstimators, new Random(randomState))];
    model = { ...model, start: [...setup.start], rounds: rounds.map(({ trees }) => ({ trees })) };
  }
  const ofNodes = (read: (node: SecondOrderNode) => number | undefined): unknown[][] =>
    secondOrderTrees(model).map(({ nodes }) => nodes.map((node) => read(node) ?? null));
  return {
    model,
    outputs: {
      start: model.start,
      binEdges: model.bins,
      splitGains: ofNodes(({ gain }) => gain),
      leafValues: ofNodes(({ value }) => value && value / setup.growth.learningRate),
    },
    equations: equationsOf(model, setup, problem),
    draws: drawsOf(setup, rounds),
    inspect(notes) {
      inspectSecondOrder(notes, setup, rounds, points);
    },
  };
}

/** What the model's trees were fitted to, but for any start and bins that are given. */
export function setupOf(model: FittedSecondOrder, { data, given = {} }: FitArguments): Setup {
  const { classes, categorical = [], parameters } = model;
  const prepare = classes ? classificationSet : regressionSet;
  const prepared = withOffsets(prepare, { ...data, categorical: undefined });
  const { set } = prepared;
  const { bins } = given;
  const splitsOf = (feature: number): 'categories' | 'thresholds' | number[] =>
    categorical.includes(feature) ? 'categories' : (bins?.at(feature) ?? 'thresholds');
  return {
    set: { ...set, weights: givenWeights(data, prepared) },
    table: bins
      ? new BinnedTable(set.columns, { splitsOf })
      : tableOf(set, parameters.growth, categorical),
    loss: classes
      ? classificationLoss({ ...model, classes, parameters: { loss: 'log_loss' } })
      : secondOrderRegressionLoss(model),
    start: model.start.map((best) => given.start ?? best),
    growth: bins ? { ...parameters.growth, maxBin: undefined } : parameters.growth,
  };
}

function equationsOf(
  model: FittedSecondOrder,
  { loss, growth }: Setup,
  { points }: FitArguments,
): string[] {
  const when = (applies: unknown, ...ids: string[]): string[] => (applies ? ids : []);
  return [
    ...['cart/threshold', 'cart/partition', 'cart/tree-function', 'cart/importance'],
    ...when(hasMissingValues(points), 'cart/missing-side'),
    `losses/${loss.name}/gradient`,
    ...when(loss.form !== 'residual', `losses/${loss.name}/curvature`),
    ...loss.uses.filter((id) => /start$|sigmoid$|softmax$/.test(id)),
    ...when(growth.subsample !== 1 || growth.colsampleBytree !== 1, 'gbdt/subsample'),
    ...when(model.categorical, 'cart/category-split', 'second-order/category-order'),
    ...when(model.bins, 'second-order/bin-edges'),
    ...when(model.start.length > 1, 'second-order/curvature-factor'),
    ...when(growth.monotone, ...MONOTONE),
    ...['second-order/leaf-score', 'second-order/split-gain', 'second-order/leaf'],
    'gbdt/additive-model',
  ];
}

const MONOTONE = ['step-score', 'bounded-leaf', 'child-bounds'].map((id) => `second-order/${id}`);

function drawsOf({ set, growth }: Setup, rounds: SecondOrderFitRound[]): Draws | undefined {
  const draws: Draws = {};
  if (growth.subsample !== 1) {
    draws.samples = rounds.map(({ sample }) => Array.from(sample, (row) => set.sourceRows[row]));
  }
  if (growth.colsampleBytree !== 1) draws.features = rounds.flatMap(({ features }) => features);
  return (draws.samples ?? draws.features) && draws;
}
