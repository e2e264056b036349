// The profile by which an audit judges each library's models.
import type { Bug, KnownDeparture } from '../audit/departure.ts';
import { OTHER_PROFILE, otherSecondOrderProfile, OWN_PROFILE } from '../audit/profile.ts';
import type { Profile } from '../audit/profile.ts';
import type { ModelHeader } from '../model/header.ts';
import type { Model } from '../model/model.ts';
import type { SecondOrderModel } from '../model/second-order.ts';
import { LIGHTGBM_PROFILE } from './lightgbm/profile.ts';
import { isBefore } from './release.ts';
import { HISTOGRAM_PROFILE } from './scikit-learn/histogram/profile.ts';
import { SCIKIT_LEARN_PROFILE } from './scikit-learn/profile.ts';
import { XGBOOST_PROFILE } from './xgboost/profile.ts';

export const PROFILES: Record<ModelHeader['library'] | SecondOrderModel['library'], Profile> = {
  boostref: OWN_PROFILE,
  'scikit-learn': SCIKIT_LEARN_PROFILE,
  xgboost: XGBOOST_PROFILE,
  lightgbm: LIGHTGBM_PROFILE,
  other: OTHER_PROFILE,
};

/** @see spec/audit.md#profiles */
export function profileOf(model: Model): Profile {
  const { library, libraryVersion } = model;
  if (library === 'other' && model.algorithm === 'second-order') {
    return otherSecondOrderProfile(model);
  }
  if (library === 'scikit-learn' && model.algorithm === 'second-order') return HISTOGRAM_PROFILE;
  const profile = PROFILES[library];
  return { ...profile, bugs: profile.bugs.filter((bug) => mayHave(libraryVersion, bug)) };
}

/** The departures that have these ids, in this order. */
export function departuresNamed(...ids: string[]): KnownDeparture[] {
  const all = Object.values(PROFILES).flatMap(({ departures }) => departures);
  return ids.map((name) => {
    const departure = all.find(({ id }) => id === name);
    if (!departure) throw new RangeError(`no library has the departure ${name}`);
    return departure;
  });
}

/** A release that is not recorded may have any bug. */
function mayHave(release: string | undefined, { releases: [from, mended] }: Bug): boolean {
  if (release === undefined) return true;
  return !isBefore(release, from) && (mended === undefined || isBefore(release, mended));
}
