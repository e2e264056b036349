import { OTHER_PROFILE, type Profile } from '../../audit/profile.ts';
import type { AuditReport } from '../../audit/verdict.ts';
import { departuresNamed } from '../../libraries/profiles.ts';
import { CONVENTIONS, type Convention } from '../cases/conventions.ts';
import type { Declaration } from '../protocol.ts';
import { admits, admitted, EMPTY_JUDGEMENT, precisionOf, type Judgement } from './judgement.ts';

/** What the replay allows a program whose value of a convention is not boostref's. */
const DEPARTURES: [Convention, string[]][] = [
  ['zeroGain', ['zero-gain']],
  ['quantile', ['quantile-definition']],
  ['zeroResidual', ['zero-residual-sign']],
  ['zeroWeightClass', ['weightless-class', 'weightless-rows']],
  ['perfectLearner', ['finite-perfect-vote']],
  [
    'scale',
    [
      ...['float32-features', 'close-features', 'tiny-impurity', 'cancellation'],
      ...['weight-floor', 'subtracted-probability'],
    ],
  ],
];

/**
 * The profile follows from the declared conventions alone, never from a library's name.
 *
 * @see spec/conformance.md#replay
 */
function profileFor(declaration: Declaration): Profile {
  const declared = DEPARTURES.filter(([name]) =>
    admits(declaration, name, CONVENTIONS[name].slice(1)),
  );
  return {
    ...OTHER_PROFILE,
    features: precisionOf(declaration),
    arithmetic: precisionOf(declaration),
    // Rounding may settle a cumulative weight that is tied with its level, as it may any tie.
    departures: departuresNamed(...declared.flatMap(([, ids]) => ids), 'rounded-quantile'),
  };
}

/** Counting weightless rows changes the limits themselves, so each way is replayed by itself. */
export function profilesFor(declaration: Declaration): Profile[] {
  return admitted(declaration, 'zeroWeightClass').map((zeroWeightClass) =>
    profileFor({ ...declaration, conventions: { ...declaration.conventions, zeroWeightClass } }),
  );
}

export function conventionOf(departure: string): string {
  const entry = DEPARTURES.find(([, ids]) => ids.includes(departure));
  return entry?.[0] ?? 'quantile';
}

/** An audit as a judgement. Only its first finding is kept, since the others may follow from it. */
export function judgementOf(report: AuditReport, nameOf: (departure: string) => string): Judgement {
  const { departures, unchecked, checked } = report;
  // That no sample gives a tree names no step, so it would only hide the cause that other cases show.
  const findings = report.findings.filter(({ equation }) => equation !== 'evidence/unknown-draws');
  return {
    ...EMPTY_JUDGEMENT,
    faults: findings.slice(0, 1).map(({ equation, message, round, tree, node, ...values }) => ({
      ...{ equation, basis: 'replay', message, round, tree, node },
      ...{ expected: values.expected, found: values.found },
    })),
    departures: departures.map(({ departure }) => [nameOf(departure)]),
    replayed: findings.length > 0 || checked.splits + checked.leaves > 0,
    unchecked: unchecked.map(({ what, why }) => `${what}: ${why}`),
  };
}
