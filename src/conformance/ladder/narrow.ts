import type { Attempt } from '../attempt.ts';
import { askRung, failureIn, hasPass, type Climbing } from './ask-rung.ts';
import { controlsOf, type Control } from './controls.ts';
import { CLIMBED, laddersOf, wholeLadder, type Ladder } from './ladders.ts';
import { isSupported } from './probes.ts';
import type { Rung, Subject } from './rung.ts';
import { siblingsOf } from './siblings.ts';
import { symptomOf } from './symptom.ts';

/** Where a climb ended. */
export interface WrongStep {
  subject: Subject;
  rung: Rung;
  attempt: Attempt;
  /** The last rung that was right. */
  below?: Rung;
  /** The suspects that only a known mistake brings in. No control says whether it needs them. */
  unlisted: string[];
}

/**
 * The suspects that no control rules out. A control that would rule out all of them is passed over.
 *
 * @see spec/conformance.md#controls
 */
export async function narrow(
  suspects: string[],
  wrong: WrongStep,
  climbing: Climbing,
): Promise<string[]> {
  const { subject, rung, attempt, unlisted } = wrong;
  const { declaration } = climbing.adapterFor(subject.algorithm);
  const ladders = CLIMBED.flatMap((algorithm) => laddersOf(algorithm, declaration));
  const symptom = symptomOf(attempt);
  const controls = [
    ...siblingsOf(subject, rung, symptom, ladders),
    ...controlsOf(subject, rung, symptom, declaration),
  ];
  let left = suspects;
  for (const control of controls) {
    const { shows, needs = left } = control;
    const isNeeded = (id: string): boolean => needs.includes(id);
    const after = {
      right: left.filter((id) => !shows.includes(id)),
      wrong: left.some(isNeeded)
        ? left.filter((id) => isNeeded(id) || unlisted.includes(id))
        : left,
    };
    const isProgress = (ids: string[]): boolean => ids.length > 0 && ids.length < left.length;
    const other = subjectOfControl(control, subject, ladders);
    if (!other || !Object.values(after).some(isProgress)) continue;
    const outcome = await outcomeOf(control, other, wrong, climbing);
    if (outcome && isProgress(after[outcome])) left = after[outcome];
  }
  return left;
}

/** None if the program does not have that algorithm or loss. */
function subjectOfControl({ of }: Control, own: Subject, ladders: Ladder[]): Subject | undefined {
  if (!of) return own;
  const { algorithm = own.algorithm, classCount = own.classCount, variant } = of;
  return ladders
    .map(({ subject }) => subject)
    .filter((each) => each.algorithm === algorithm && each.classCount === classCount)
    .find((each) => each.variant === (variant ?? each.variant));
}

/** None where the control cannot be asked, or goes wrong as if by a second fault. */
async function outcomeOf(
  control: Control,
  subject: Subject,
  { attempt, below }: WrongStep,
  climbing: Climbing,
): Promise<'right' | 'wrong' | undefined> {
  const { declaration } = climbing.adapterFor(subject.algorithm);
  const named = (name?: string): Rung | undefined =>
    wholeLadder(subject).find((each) => each.name === name);
  const ask = async (rung?: Rung): Promise<Attempt[]> => {
    const probing = rung && { subject, rung, declaration };
    return probing && isSupported(probing) ? askRung(probing, climbing) : [];
  };
  const attempts = await ask(typeof control.rung === 'string' ? named(control.rung) : control.rung);
  const failure = failureIn(attempts);
  if (!failure) return hasPass(attempts) ? 'right' : undefined;
  const hasNumbers = (each: Attempt): boolean => symptomOf(each) !== 'no-numbers';
  if (hasNumbers(failure) !== hasNumbers(attempt)) return undefined;
  return control.of && failureIn(await ask(named(below?.name))) ? undefined : 'wrong';
}
