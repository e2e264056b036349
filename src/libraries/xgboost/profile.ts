import { OTHER_PROFILE, type Profile } from '../../audit/profile.ts';
import { UNIT_ROUNDOFF } from '../../audit/rounding.ts';
import { POISSON_CURVATURE } from '../poisson-curvature.ts';
import { KEPT_WEIGHTLESS_ROWS } from '../weightless-rows.ts';
import { BUGS } from './bugs.ts';
import { DEPARTURES } from './departures.ts';
import { samplerOf } from './draws.ts';
import { METRICS } from './metrics.ts';
import { XGBOOST } from './prediction.ts';
import { belowByProduct, belowByQuotient } from './shuffle.ts';
import { inTrainingBins } from './validation-bins.ts';

/** @see spec/second-order.md#profiles */
export const XGBOOST_PROFILE: Profile = {
  ...OTHER_PROFILE,
  library: 'xgboost',
  features: XGBOOST.featurePrecision,
  arithmetic: 'float32',
  targets: 'float32',
  rounding: { sums: UNIT_ROUNDOFF.double, ties: 0, padding: 1e-16 },
  // The replay rounds scores as it does, so only a start that passes through a logarithm can differ.
  scoreRoundings: ({ objective }) => (objective.form === 'residual' ? 0 : 2),
  hasMidpoints: true,
  binsShare: 'weight',
  sampler: samplerOf(belowByProduct),
  otherSampler: samplerOf(belowByQuotient),
  departures: [...DEPARTURES, POISSON_CURVATURE, KEPT_WEIGHTLESS_ROWS],
  bugs: BUGS,
  metrics: METRICS,
  inTrainingBins,
};
