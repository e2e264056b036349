// Whether a fit will give a file that can be saved. See spec/model-files.md#size.
import { FitError } from '../model/errors.ts';
import { LIMITS } from '../model/limits.ts';
import { modelPieces } from './model-file.ts';

/** The rest of the limit is left for trees that turn out larger than the first ones. */
const MOST_BYTES = 0.8 * LIMITS.modelFileBytes;

/** A round as a fit reports it. These are the fields in which the algorithms have their trees. */
interface Grown {
  tree?: unknown;
  trees?: unknown;
  hypothesis?: unknown;
}

/**
 * An `onRound` that ends a fit whose file would be too large. `certainRounds` are sure to be run,
 * and to give trees of about one size.
 */
export function sizeGuard(certainRounds: number, mostBytes = MOST_BYTES): (round: object) => void {
  let [done, measured, bytes] = [0, 0, 0];
  return ({ tree, trees, hypothesis }: Grown) => {
    done++;
    // Writing every round out would double the cost of the save, so rounds 1, 2, 4, … stand for all.
    if (Number.isInteger(Math.log2(done))) {
      for (const piece of modelPieces(tree ?? trees ?? hypothesis, '      ')) bytes += piece.length;
      measured++;
    }
    const rounds = Math.max(done, certainRounds);
    if (rounds * (bytes / measured) <= mostBytes) return;
    const [size, limit] = [rounds * (bytes / measured), mostBytes].map((b) => (b / 1e9).toFixed(1));
    throw new FitError(
      `the model's file would take about ${size} GB for ${rounds} rounds, and a fit may plan for ${limit} GB; lower --n-estimators, or make the trees smaller with --max-depth or --min-samples-leaf`,
    );
  };
}
