import { weightUpdate } from '../../equations/adaboost/weight-update.ts';
import type { SammeModel } from '../../model/model.ts';
import type { Voter } from '../../model/rounds.ts';
import type { ClassificationTree } from '../../model/tree.ts';
import { NEAR } from '../cases/sensitivity/notes.ts';
import type { Subject } from '../ladder/rung.ts';
import { scoreOf } from '../ladder/voting-rungs.ts';
import type { Swaps } from '../refit/program.ts';
import { withParameter, type Mistake } from './mistake.ts';

/** Each stump whose left side votes for this class predicts by other leaves. */
function withStump(
  left: number,
  change: (leaves: number[][], root: number[]) => number[][],
): Swaps {
  const changed = ({ nodes }: ClassificationTree): ClassificationTree => {
    const [root, ...leaves] = nodes;
    if (leaves.length !== 2 || leaves[0].value[left] !== 1) return { nodes };
    const values = change(
      leaves.map(({ value }) => value),
      root.value,
    );
    return { nodes: [root, ...leaves.map((leaf, side) => ({ ...leaf, value: values[side] }))] };
  };
  return withVoters((voter) => ({ ...voter, hypothesis: changed(voter.hypothesis) }));
}

function withVoters(
  change: (voter: Voter<ClassificationTree>) => Voter<ClassificationTree>,
): Swaps {
  return {
    model: (model) => ({
      ...(model as SammeModel),
      rounds: (model as SammeModel).rounds.map(change),
    }),
  };
}

/** From the first learner whose error reaches ½, only so many are kept. */
function endingAtHalf(kept: number): Swaps {
  return {
    model(model, choices) {
      const { rounds } = model as SammeModel;
      // An error of exactly ½ may round either way.
      const first = rounds.findIndex(({ error }) =>
        Math.abs(error - 0.5) < NEAR.double ? choices.pick([true, false]) : error > 0.5,
      );
      const left = first === -1 ? rounds : rounds.slice(0, first + kept);
      return {
        ...(model as SammeModel),
        rounds: left.length > 0 ? left : [forFirstClass(rounds[0])],
      };
    },
  };
}

/** With no votes at all, a program predicts the first class. */
function forFirstClass(voter: Voter<ClassificationTree>): Voter<ClassificationTree> {
  const [root] = voter.hypothesis.nodes;
  const value = root.value.map((_, k) => Number(k === 0));
  return { ...voter, hypothesis: { nodes: [{ ...root, split: undefined, value }] } };
}

/** Each round's weights follow from the whole vote so far. */
const byWholeVote: Swaps['variant'] = ({ variant }) => {
  let margins: ArrayLike<number> | undefined;
  return {
    weightUpdate(logWeights, agreements, alpha) {
      const after = logWeights.map((_, row) => (margins?.[row] ?? 0) + alpha * agreements[row]);
      margins = after;
      const ofVote = agreements.map((_, row) => (after[row] > 0 ? 1 : -1));
      return variant.weightUpdate(logWeights, ofVote, alpha);
    },
  };
};

/** Mistakes in the stumps whose left side votes for this class. */
// prettier-ignore
function ofStumps(left: number): Mistake[] {
  // With two values, one side's class takes both. A vote from its true error makes it the heavier.
  const [ofLeft, ofRight, heavier] = [0, 1, 2].map((side) =>
    withStump(left, (leaves, root) => leaves.map(() => [...leaves, root][side])));
  return [
    ['one-direction', 'cart/best-split', "a stump keeps one direction, and not the best threshold's",
      withStump(left, (leaves) => leaves.toReversed())],
    ...[ofLeft, ofRight, heavier].map((swaps): Mistake => ['flip-misses-threshold', 'cart/partition',
      'a flipped stump gives the wrong class to the rows on its threshold', swaps]),
    ['never-flipped', 'cart/best-split', 'stumps are tried in only one direction', heavier],
  ];
}

const logOdds = (error: number): number => Math.log((1 - error) / error);

// prettier-ignore
export function ofVotes(subject: Subject): Mistake[] {
  const { algorithm, classCount } = subject;
  const [alpha, update] = [`${algorithm}/learner-weight`, `${algorithm}/weight-update`];
  const timesStep = (factor: (rate: number) => number): Swaps => ({
    variant: ({ variant, rate }) => ({
      weightUpdate: (logs, agreements, vote) => variant.weightUpdate(logs, agreements, factor(rate) * vote),
    }),
  });
  const ofManyClasses: Mistake[] = [
    ['rate-misses-class-term', alpha, 'the learning rate is not applied to ln(K − 1)',
      { variant: ({ rate }) => ({ alpha: (error) => rate * logOdds(error) + Math.log(classCount - 1) }) }],
    ['no-class-term', alpha, 'ln(K − 1) is left out of α',
      { variant: ({ rate }) => ({ alpha: (error) => rate * logOdds(error) }) }],
    ...[0, 1].map((kept): Mistake =>
      ['end-at-half', 'samme/algorithm', 'the fit ends at an error of ½, and not of 1 − 1 / K', endingAtHalf(kept)]),
  ];
  return [
    ...(classCount > 2 ? ofManyClasses : [0, 1].flatMap(ofStumps)),
    [`${algorithm}-rate-ignored`, alpha, 'the learning rate is not applied to α',
      withParameter('learningRate', () => 1)],
    [`${algorithm}-unshrunk-update`, update, 'the weights are updated by α without the learning rate',
      timesStep((rate) => 1 / rate)],
    algorithm === 'samme'
      ? ['samme-with-adaboost-update', update, "SAMME's α is used in AdaBoost's update exp(−α y h), which doubles every step",
        { variant: () => ({ weightUpdate: (logs, agreements, vote) => weightUpdate(logs, agreements, vote) }) }]
      : ['doubled-step', update, 'α lacks its ½, but is used in exp(−α y h), which doubles every step', timesStep(() => 2)],
    ['adaboost-with-samme-update', update, 'only the wrong rows are reweighted, by exp(α) with the ½ in α: half the step',
      timesStep(() => 0.5)],
    ['reversed-update', update, 'the right rows gain weight, and not the wrong ones', timesStep(() => -1)],
    ['no-update', update, 'the weights stay as they were', timesStep(() => 0)],
    ['update-by-whole-vote', update, "the rows are reweighted by the whole ensemble's vote, not by the new learner's",
      { variant: byWholeVote }],
    ['votes-counted', scoreOf(subject), 'every learner has the same vote',
      withVoters((voter) => ({ ...voter, alpha: 1 }))],
  ];
}
