import { drawBags, drawCount, outOfBagScore, type Bag } from '../algorithms/ensembles/bags.ts';
import { unseenOutputs } from '../algorithms/ensembles/forest.ts';
import { forestTrees } from '../model/families/forest.ts';
import type { ForestModel } from '../model/forest.ts';
import { TIED } from '../numerics/tolerances.ts';
import { treeLogWeights } from './bag-weights.ts';
import { bagCount } from './causes/row-count.ts';
import { recorded, seedOf, type Context } from './context.ts';
import { NO_EFFECT, rowsEffect } from './effects.ts';
import { checkRoundCount, earlyEndFinding } from './ending.ts';
import { checkSeedsDiffer, checkSeedsFollow } from './forest-seeds.ts';
import { checkListedRows } from './listed-rows.ts';
import { columnsRead, weightlessRowsDeparture } from './profile.ts';
import { isWithin } from './range.ts';
import { cartChecker } from './cart/learner.ts';

type KnownBag = Pick<Bag, 'weights'> & Partial<Bag>;

/**
 * Replays each tree on its own bag of rows, and then the out-of-bag score.
 *
 * @see spec/ensembles.md#audit
 */
export function replayForest(model: ForestModel, context: Context): void {
  const { log } = context;
  if (checkRoundCount('ensembles/random-forests', model, context) === 'early') {
    const reason = 'nothing ends a forest early';
    log.record(earlyEndFinding('ensembles/random-forests', reason, model, context));
  }
  checkSeedsDiffer(model, context);
  checkSeedsFollow(model, context);
  log.rootCount = bagCount(model, context.set, context.rowCount);
  const bags = bagsOf(model, context);
  if (!bags) {
    log.skip('every tree', 'the rows that the trees drew are not recorded');
    return;
  }
  const checker = cartChecker(model, false, { ...context, logClassWeights: undefined });
  bags.forEach(({ weights, seed }, t) => {
    context.onRound?.(t + 1);
    log.checked.rounds++;
    const round = t + 1;
    checkSample(model, round, weights, context);
    const logWeights = treeLogWeights(model, round, weights, context);
    checker.check({ ...model.rounds[t].tree, logWeights, seed, log, place: { round, tree: 0 } });
  });
  checkOutOfBag(model, bags, context);
}

/** A listed sample must be the bag that is replayed, and have the size that maxSamples sets. */
function checkSample(
  { parameters, rounds }: ForestModel,
  round: number,
  bag: Float64Array,
  context: Context,
): void {
  const { set, rowCount, profile, log } = context;
  const { sample } = rounds[round - 1];
  if (!sample) return;
  const where = { equation: 'ensembles/bootstrap', round };
  const isDrawn = parameters.bootstrap !== false;
  const taken = [...set.sourceRows].flatMap((row, place) =>
    new Array<number>(isDrawn ? bag[place] : 1).fill(row),
  );
  checkListedRows(sample, taken, where, context);
  const maxSamples = isDrawn ? recorded(parameters, 'maxSamples', log) : undefined;
  if (maxSamples === undefined) return;
  const expected = drawCount(bag.length, maxSamples);
  if (taken.length === expected) return;
  const finding = {
    message: 'the tree drew another number of rows',
    expected,
    found: taken.length,
  };
  const isOfAllRows = rowCount > bag.length && sample.length === drawCount(rowCount, maxSamples);
  log.record(
    { ...where, ...finding, effect: rowsEffect(bag.length) },
    isOfAllRows ? weightlessRowsDeparture(profile) : undefined,
  );
}

/** boostref's bags follow from its seed. Another library's model lists the rows that it drew. */
function bagsOf({ parameters, rounds }: ForestModel, context: Context): KnownBag[] | undefined {
  const { set, log } = context;
  const bootstrap = recorded(parameters, 'bootstrap', log);
  const randomState = seedOf(parameters, context);
  const { maxSamples } = parameters;
  if (randomState !== undefined && bootstrap !== undefined && maxSamples !== undefined) {
    const nEstimators = rounds.length;
    return drawBags(set.weights, { nEstimators, bootstrap, maxSamples, randomState });
  }
  if (bootstrap === false) return rounds.map(() => ({ weights: set.weights }));
  const listed = rounds.map(({ sample = [] }) => ({ weights: timesDrawn(sample, context) }));
  return listed.every(({ weights }) => weights.some((count) => count > 0)) ? listed : undefined;
}

function timesDrawn(sample: readonly number[], { set, rowCount }: Context): Float64Array {
  const counts = new Float64Array(rowCount);
  for (const row of sample) counts[row]++;
  return Float64Array.from(set.sourceRows, (row) => counts[row]);
}

function checkOutOfBag(model: ForestModel, bags: KnownBag[], context: Context): void {
  const { set, profile, log } = context;
  if (!model.outOfBag) return;
  const columns = columnsRead(profile, set.columns);
  const outputsAt = unseenOutputs(forestTrees(model), bags, columns);
  const { outOfBag } = outOfBagScore({ header: model, set }, bags, outputsAt);
  for (const figure of ['rows', 'score'] as const) {
    const [expected, found] = [outOfBag?.[figure] ?? 0, model.outOfBag[figure]];
    if (isWithin(found, expected, TIED * Math.max(1, Math.abs(expected)))) continue;
    const message = `outOfBag.${figure} does not follow from the trees and their bags`;
    log.record({
      equation: 'ensembles/out-of-bag',
      message,
      expected,
      found,
      effect: NO_EFFECT,
    });
  }
}
