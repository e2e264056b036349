// Every tree of a forest may be right, and the list of them edited. See spec/ensembles.md#audit.
import type { ForestModel } from '../model/forest.ts';
import type { Context } from './context.ts';

/** A copy of a right tree is right too. But two seeds may agree by chance, so this is no fault. */
export function checkSeedsDiffer({ rounds }: ForestModel, { log }: Context): void {
  const earlier = new Set<number>();
  rounds.forEach(({ tree, seed = tree.featureSeed }, t) => {
    if (seed === undefined) return;
    const why = 'it has the seed of an earlier tree, as a copy of that would';
    if (earlier.has(seed)) log.skip('that a tree made its own draws', why, { round: t + 1 });
    earlier.add(seed);
  });
}

/** Trees that were picked from a larger forest have other seeds. So has a forest whose own was changed. */
export function checkSeedsFollow(
  { parameters, rounds }: ForestModel,
  { profile, log }: Context,
): void {
  if (parameters.randomState === undefined || !profile.cartDraws) return;
  const first = profile.cartDraws
    .forestSeeds(parameters.randomState, rounds.length)
    .findIndex((expected, t) => {
      const {
        seed = expected.seed,
        tree: { featureSeed = expected.featureSeed },
      } = rounds[t];
      return seed !== expected.seed || featureSeed !== expected.featureSeed;
    });
  if (first === -1) return;
  const why =
    'its seed does not follow from randomState: trees were picked or joined, or randomState was changed';
  log.skip('that a tree is the one that the forest grew', why, { round: first + 1 });
}
