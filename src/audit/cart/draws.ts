// The draws that follow from another library's seeds. See spec/scikit-learn.md.
import type { Arrival } from '../../trees/walk.ts';
import type { CartTree } from './tree.ts';

/** The features that a node drew, where that is sure. It is called for each node in turn. */
export type FeatureDraw = (arrival: Arrival<{ index: number }>) => number[] | undefined;

export interface CartDraws {
  /** A tree's draws of features, if its `featureSeed` gives them. */
  features(tree: CartTree): FeatureDraw | undefined;
  /** The seeds that a forest's own gives its trees: each one's `seed` and `featureSeed`. */
  forestSeeds(seed: number, count: number): Record<'seed' | 'featureSeed', number>[];
  /** The rows of a forest's bag if all have the same chance, ascending. */
  evenBag(seed: number, rowCount: number, size: number): Int32Array;
  /** The uniform numbers that draw a forest's bag by weight. */
  bagUniforms(seed: number, size: number): Float64Array;
  /** The same for AdaBoost.R2. Each call gives those of the next round. */
  roundUniforms(seed: number, size: number): () => Float64Array;
}
