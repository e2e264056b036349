import type { CartDraws } from '../../audit/cart/draws.ts';
import { tabulate } from '../../numerics/vector.ts';
import { MersenneTwister } from '../mersenne-twister.ts';
import { featureDraws } from './feature-draws.ts';

/** Each tree of an ensemble takes its own seed from below this. */
const SEED_LIMIT = 0x7fffffff;

/** @see spec/scikit-learn.md#rows-of-a-tree */
export const DRAWS: CartDraws = {
  features: featureDraws,
  forestSeeds(ofForest, count) {
    const random = new MersenneTwister(ofForest);
    return Array.from({ length: count }, () => {
      const seed = below(SEED_LIMIT, random);
      return { seed, featureSeed: below(SEED_LIMIT, new MersenneTwister(seed)) };
    });
  },
  evenBag(seed, rowCount, size) {
    const random = new MersenneTwister(seed);
    return Int32Array.from({ length: size }, () => below(rowCount, random)).sort();
  },
  bagUniforms: (seed, size) => uniforms(size, new MersenneTwister(seed)),
  roundUniforms(seed, size) {
    const random = new MersenneTwister(seed);
    return () => {
      below(SEED_LIMIT, random);
      return uniforms(size, random);
    };
  },
};

/** It keeps as many low bits as `limit` − 1 has, and tries again if they are too large. */
function below(limit: number, random: MersenneTwister): number {
  if (limit === 1) return 0;
  const mask = 0xffffffff >>> Math.clz32(limit - 1);
  for (;;) {
    const number = random.next() & mask;
    if (number < limit) return number;
  }
}

/** Each takes 27 bits from one output and 26 from the next. */
function uniforms(count: number, random: MersenneTwister): Float64Array {
  return tabulate(
    count,
    () => ((random.next() >>> 5) + (random.next() >>> 6) / 0x4000000) / 0x8000000,
  );
}
