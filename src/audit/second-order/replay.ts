import { relativeWeights, type Data } from '../../algorithms/training-set.ts';
import type { LeafRows } from '../../equations/cart/tree-function.ts';
import { startingScores, type RawScores } from '../../losses/loss.ts';
import { scorePrecisionOf, trainedRounds } from '../../model/families/second-order.ts';
import { roundAll } from '../../model/precision.ts';
import type { SecondOrderModel, SecondOrderRound } from '../../model/second-order.ts';
import type { RoundState } from '../boosting/problem.ts';
import { replayBoosting } from '../boosting/rounds.ts';
import { centred, checkStart } from '../boosting/start.ts';
import { secondOrderRootCount } from '../causes/row-count.ts';
import { nameBug, type FaultySteps } from '../departure.ts';
import { AuditLog } from '../log.ts';
import { roundingOf, type Profile } from '../profile.ts';
import type { Rounding } from '../rounding.ts';
import { withoutHeldOut } from '../stopping/stall.ts';
import { confirmedDraws, type DrawnRound } from './confirmation.ts';
import { mustSplit, replaySecondOrderTree } from './criterion.ts';
import { checkEnding } from './ending.ts';
import { nameMisplacedSplits } from './misplaced-splits.ts';
import type { ReplayedSecondOrderNode } from './node.ts';
import { problemOf, type SecondOrderContext } from './problem.ts';
import { drawsFeatures, scopeOf } from './scope.ts';
import type { SharedRounds } from './shared-rounds.ts';
import { startError } from './start.ts';
import { treeMaker } from './tree-maker.ts';
import type { StoredTree } from './tree.ts';
import { mergeLogs, replayedRound, type ReplayedRound } from './uncertain.ts';

/**
 * Replays a second-order model. A finding names a known bug if its round has no finding left when
 * the model is replayed as the faulty release would have trained it.
 *
 * @see spec/second-order.md#replay
 */
export function replaySecondOrder(
  model: SecondOrderModel,
  data: Data,
  profile: Profile,
  options: Pick<SecondOrderContext, 'validation' | 'onRound'>,
  shared?: SharedRounds,
): AuditLog {
  const { problem, heldOut } = withoutHeldOut(model, problemOf(model, data, profile));
  const draws = profile.sampler?.(model, problem.set) ? 'rows and features' : 'none';
  const given = { model, problem, profile, heldOut, ...options };
  const context = onEitherSampler({ ...given, draws, log: new AuditLog() }, shared);
  const { log } = context;
  if (problem.set.targets.length < data.targets.length) log.scores = undefined;
  for (const bug of log.findings.length > 0 ? profile.bugs : []) {
    const steps = bug.inSecondOrder?.(model);
    if (!steps) continue;
    // A round that is merely in doubt is no evidence of a bug.
    const certain = { ...model, parameters: { ...model.parameters, unconfirmed: undefined } };
    const withBug = { ...context, model: certain, log: new AuditLog() };
    replayed(withBug, { faulty: steps });
    const stillFailing = new Set(withBug.log.findings.map(({ round }) => round));
    const explained = log.findings.filter(({ round }) => !stillFailing.has(round));
    nameBug(bug, explained);
  }
  nameMisplacedSplits(context);
  return log;
}

/** A model that draws features may follow either of its library's samplers. */
function onEitherSampler(context: SecondOrderContext, shared?: SharedRounds): SecondOrderContext {
  const isSound = ({ draws, log }: SecondOrderContext): boolean =>
    draws === context.draws && log.findings.length === 0;
  const first = onConfirmedDraws(context, shared);
  const { otherSampler: sampler } = context.profile;
  if (!sampler || isSound(first) || !drawsFeatures(context.model)) return first;
  const second = { ...context, profile: { ...context.profile, sampler }, log: new AuditLog() };
  replayed(second);
  return isSound(second) ? second : first;
}

/** Replays the model, and again with fewer draws if it does not confirm them. */
function onConfirmedDraws(context: SecondOrderContext, shared?: SharedRounds): SecondOrderContext {
  const draws = confirmedDraws(context, replayed(context, { shared }));
  if (draws === context.draws) return context;
  return onConfirmedDraws({ ...context, draws, log: new AuditLog() });
}

/** For each tree of a round, the nodes that its rows reach. */
type Reached = ReplayedSecondOrderNode[][];

function replayed(
  context: SecondOrderContext,
  { faulty = {}, shared }: { faulty?: FaultySteps; shared?: SharedRounds } = {},
): DrawnRound[] {
  const { model, problem, profile, log } = context;
  const { set } = problem;
  const scope = scopeOf(context);
  const rounding = roundingOf(profile);
  const fitted = model.parameters.init === 'fitted' ? profile.foldedStart : undefined;
  const folded = fitted?.(problem, model.start.length) ?? model.start.map(() => 0);
  const start = model.start.map((score, k) => score + folded[k]);
  const treesOf = treeMaker(context, { scope, rounding, folded, leafScore: faulty.leafScore });

  const ofStart = new AuditLog();
  checkFittedStart({ ...context, log: ofStart }, start, rounding, faulty);
  const ofRounds: (ReplayedRound & DrawnRound)[] = [];
  function checkTrees(trees: StoredTree[], round: number, ofRound: AuditLog): Reached {
    if (round === 1) log.rootCount = secondOrderRootCount(trees[0]);
    const reached = trees.map((tree) => replaySecondOrderTree(tree, profile, ofRound));
    ofRound.checked.rounds = Number(scope.covers.leaves);
    if (ofRound.findings.length === 0) shared?.give?.(round, ofRound.entries());
    return reached;
  }
  function checkRound(stored: SecondOrderRound, state: RoundState): LeafRows[] {
    context.onRound?.(state.round);
    const { draws, trees } = treesOf(stored, state);
    const [ofRound, known] = [new AuditLog(), shared?.take(state.round)];
    if (known) ofRound.absorb(known);
    const reached = known ? [] : checkTrees(trees(), state.round, ofRound);
    const drawn = stored.trees.map(({ nodes }, k) => ({
      nodes,
      scope,
      featuresAt: draws[k].featuresAt,
    }));
    ofRounds.push({ ...replayedRound(ofRound, reached), findings: ofRound.findings, trees: drawn });
    return reached.map(leafRowsOf);
  }
  const scorePrecision = scorePrecisionOf(model);
  const held = (scores: number[]): RawScores =>
    startingScores(scores, set).map((ofRows) => roundAll(scorePrecision, ofRows));
  const boosting = {
    ...{ ...problem, columns: set.columns, checkRound },
    rounds: trainedRounds(model),
    scores: held(faulty.trainingStart ?? model.start),
    firstScores: held(start),
    // The leaves already hold the learning rate.
    learningRate: 1,
    scorePrecision,
  };
  const next = replayBoosting(boosting, log);
  shared?.end?.();
  if (!model.unusedRounds?.length) log.scores = next?.scores;
  mergeLogs(context, ofStart, ofRounds);

  const idle = { trees: start.map(() => ({ nodes: [{}] })) };
  const nextTrees = (): StoredTree[] => (next ? treesOf(idle, next).trees() : []);
  checkEnding(context, scope, () => nextTrees().some((tree) => mustSplit(tree, profile, log)));
  return ofRounds;
}

function leafRowsOf(nodes: ReplayedSecondOrderNode[]): LeafRows {
  return nodes.flatMap(({ index, rows, division }): LeafRows => (division ? [] : [[index, rows]]));
}

/** @see spec/second-order.md#start */
function checkFittedStart(
  { model, problem, profile, log }: SecondOrderContext,
  found: number[],
  rounding: Rounding,
  { bestStart }: FaultySteps,
): void {
  const { init } = model.parameters;
  if (!init) log.skip('the start', 'the model does not record how it was chosen');
  if (init !== 'fitted') return;
  const { objective, set } = problem;
  const weights = relativeWeights(set.weights, set.weights.length);
  checkStart(log, {
    equation: 'second-order/start',
    message: 'the start is not the constant that minimises the loss',
    problem,
    expected: bestStart?.(problem) ?? objective.start({ ...set, weights }),
    found,
    error: startError(problem, found.length > 1 ? centred(found) : found, rounding),
    departures: profile.departures,
    mayShift: true,
  });
}
