import type { EquationInput, Fields } from '../case.ts';
import { decoded, encoded } from '../values.ts';
import { ADABOOST } from './adaboost.ts';
import { CART } from './cart.ts';
import { ENSEMBLES } from './ensembles.ts';
import type { EquationEvaluators } from './evaluator.ts';
import { GBDT } from './gbdt.ts';
import { LEAF_FEATURES } from './leaf-features.ts';
import { LOSSES } from './losses.ts';
import { RANKING } from './ranking.ts';
import { SAMME } from './samme.ts';
import { SECOND_ORDER } from './second-order.ts';
import { STATISTICS } from './statistics.ts';
import { ADABOOST_R2, REGION_BOOST, SAMME_R, THREE_LEARNER } from './variants.ts';

const EQUATIONS: EquationEvaluators = {
  ...STATISTICS,
  ...CART,
  ...ADABOOST,
  ...SAMME,
  ...SAMME_R,
  ...ADABOOST_R2,
  ...THREE_LEARNER,
  ...REGION_BOOST,
  ...GBDT,
  ...LOSSES,
  ...RANKING,
  ...LEAF_FEATURES,
  ...ENSEMBLES,
  ...SECOND_ORDER,
};

/** boostref's answer to an equation case. */
export function answerEquation(input: EquationInput): Fields {
  return encoded(EQUATIONS[input.equation](decoded(input.arguments) as never));
}
