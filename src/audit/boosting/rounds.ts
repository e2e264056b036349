import { stepped } from '../../algorithms/gbdt/step.ts';
import type { LeafRows, RoutingNode } from '../../equations/cart/tree-function.ts';
import type { RawScores, RoundLoss } from '../../losses/loss.ts';
import { roundAll, type Precision } from '../../model/precision.ts';
import { magnitude, type Columns } from '../../numerics/vector.ts';
import { AuditLog } from '../log.ts';
import type { Problem, RoundState } from './problem.ts';

interface StoredRound {
  trees: readonly { nodes: readonly (RoutingNode & { value?: number })[] }[];
}

/** A model that adds trees to raw scores, by gradient boosting or by second-order boosting. */
interface Boosting<Round> extends Problem {
  rounds: readonly Round[];
  /** The features as its trees see them. */
  columns: Columns;
  /** The scores to which the first trees are added. */
  scores: RawScores;
  /** The scores that the first trees learned from, if those trees hold a part of the start. */
  firstScores?: RawScores;
  /** The factor on the stored leaves. */
  learningRate: number;
  /** The precision in which its library keeps a score after each tree. */
  scorePrecision?: Precision;
  /** It may return the rows that it has sent to each tree's leaves, which saves routing them again. */
  checkRound(stored: Round, state: RoundState): LeafRows[] | undefined;
}

/**
 * The one loop over boosting rounds. The scores follow the model's own start and leaves. It
 * returns what a further round would have been given, unless the scores overflow.
 *
 * @see spec/audit.md#boosting
 */
export function replayBoosting<Round extends StoredRound>(
  boosting: Boosting<Round>,
  log: AuditLog,
): RoundState | undefined {
  const { objective, set, rowWeights, rounds, columns, learningRate, scorePrecision } = boosting;
  function stateAt(round: number, scores: RawScores): RoundState {
    let loss: RoundLoss | undefined;
    return {
      ...{ objective, set, rowWeights, round, scores },
      // A round that is not checked here needs no derivatives, and a ranker's take long.
      get loss() {
        return (loss ??= objective.around(set, scores));
      },
    };
  }

  let { scores } = boosting;
  let state = stateAt(1, boosting.firstScores ?? scores);
  for (const stored of rounds) {
    if (!Number.isFinite(magnitude(state.scores.map(magnitude)))) {
      log.skip('the later rounds', 'the scores have overflowed', { round: state.round });
      return undefined;
    }
    const parted = boosting.checkRound(stored, state);
    scores = scores.map((before, k) => {
      const tree = { nodes: stored.trees[k].nodes, leaves: parted?.[k] ?? [] };
      return roundAll(scorePrecision ?? 'double', stepped(before, tree, columns, learningRate));
    });
    state = stateAt(state.round + 1, scores);
  }
  return state;
}

/** Shows `visit` the scores at the start and after each round, and checks nothing. */
export function visitScores(
  boosting: Omit<Boosting<StoredRound>, 'checkRound'>,
  visit: (state: RoundState) => void,
): void {
  const checkRound = (_: StoredRound, state: RoundState): undefined => {
    visit(state);
  };
  const last = replayBoosting({ ...boosting, checkRound }, new AuditLog());
  if (last) visit(last);
}
