// Mistakes in what a tree minimises. The right cost of a side is W I.
import { goesLeft } from '../../equations/cart/partition.ts';
import { classShares } from '../../equations/cart/region-value.ts';
import { squaredError } from '../../equations/cart/squared-error.ts';
import { sum } from '../../numerics/summation.ts';
import { leastTiedWith } from '../../numerics/tolerances.ts';
import { select, smallest } from '../../numerics/vector.ts';
import { ruleOf, type Candidate } from '../../trees/candidates.ts';
import { IMPURITIES, type ImpurityName } from '../../trees/criteria/impurities.ts';
import { childLimits } from '../../trees/cuts.ts';
import { bestCandidates } from '../../trees/search.ts';
import { MASSES, type Terms } from '../../trees/sums.ts';
import type { Subject } from '../ladder/rung.ts';
import type { Swaps } from '../refit/program.ts';
import type { Mistake } from './mistake.ts';

type SideCost = (weight: number, impurity: number) => number;
type ImpurityOf = (rows: Int32Array, terms: Terms) => number;

/** A node overlooks every candidate but those whose sides cost least. */
function minimising(sideCost: SideCost, impurityOf: ImpurityOf): Swaps {
  const overlooks: Swaps['overlooks'] = (table, { region }, limits) => {
    const costOf = (candidate: Candidate): number => {
      const [rule, values] = [ruleOf(candidate), table.columns[candidate.feature]];
      const sides = [true, false].map((isLeft) =>
        region.rows.filter((row) => goesLeft(rule, values[row]) === isLeft),
      );
      const { terms } = region;
      return sum(
        sides.map((rows) => sideCost(sum(select(terms.weights, rows)), impurityOf(rows, terms))),
      );
    };
    const query = { features: table.allFeatures, least: childLimits(region, limits) };
    const all = bestCandidates(table, region, { ...query, slack: Infinity });
    const least = smallest(all.map(costOf));
    return (candidate) => leastTiedWith(costOf(candidate)) > least;
  };
  return { overlooks };
}

/** The terms hold each target's deviation, on a scale that the whole node shares. */
const varianceOf: ImpurityOf = (rows, { weights, kinds, masses }) => {
  const deviations = Array.from(
    rows,
    (row) => ((kinds[row] ? -1 : 1) * masses[row]) / weights[row],
  );
  return squaredError(deviations, select(weights, rows));
};

function ofClasses(name: ImpurityName): ImpurityOf {
  return (rows, { weights, kinds, width }) =>
    IMPURITIES[name].of(classShares(kinds, weights, width - MASSES, rows));
}

// prettier-ignore
export function ofGains({ parameters: { criterion } }: Subject): Mistake[] {
  const unweighted = (impurityOf: ImpurityOf): Mistake =>
    ['unweighted-sides', 'cart/split-gain', "the two sides' impurities are added without their weights",
      minimising((_, impurity) => impurity, impurityOf)];
  if (criterion) return [unweighted(ofClasses(criterion as ImpurityName))];
  return [
    ['standard-deviation', 'cart/squared-error', 'splits lower the standard deviation, and not the variance',
      minimising((weight, impurity) => weight * Math.sqrt(impurity), varianceOf)],
    unweighted(varianceOf),
  ];
}
