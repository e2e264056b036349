import { withoutModels, type Attempt } from '../attempt.ts';
import type { ReadyCase, TableCase } from '../judge/judgement.ts';
import type { Declaration } from '../protocol.ts';
import { askRung, failureIn, hasPass, type Climbing } from './ask-rung.ts';
import { CLIMBED, laddersOf, type Climbed, type Ladder } from './ladders.ts';
import { narrow } from './narrow.ts';
import { whyNoSplit } from './no-split.ts';
import { isSupported, probesOf, type Probing } from './probes.ts';
import { recognise, type Recognition } from './recognise.ts';
import type { Rung, Subject } from './rung.ts';
import { hasOnlyWrongLabels, symptomOf } from './symptom.ts';

/** How far a program got on one ladder. */
export interface Climb {
  subject: Subject;
  right: Rung[];
  /** For each rung that it answered by another convention, the first such table. */
  departing: ReadyCase[];
  wrong?: WrongRung;
}

/** The first wrong rung of a ladder. */
export interface WrongRung {
  rung: Rung;
  attempt: Attempt;
  /** The ids that may be to blame, the likeliest first, and those that a control has ruled out. */
  suspects: string[];
  ruledOut: string[];
  mistakes: Recognition[];
}

/**
 * Climbs the ladders of these algorithms. Each stops at its first wrong step, and the short ones
 * rest on the whole one.
 *
 * @see spec/conformance.md#ladders
 */
export async function climbAll(algorithms: readonly string[], given: Climbing): Promise<Climb[]> {
  const climbing: Climbing = {
    ...given,
    adapterFor: (algorithm) => withoutModels(given.adapterFor(algorithm)),
  };
  const climbs: Climb[] = [];
  for (const algorithm of CLIMBED.filter((name) => algorithms.includes(name))) {
    const { declaration } = climbing.adapterFor(algorithm);
    for (const [place, ladder] of laddersOf(algorithm, declaration).entries()) {
      const made = await climb(ladder, climbing);
      if (made.wrong) climbs.push(await narrowed(made, made.wrong, climbs, climbing));
      else if (made.right.length > 0) climbs.push(made);
      if (made.wrong && place === 0) break;
    }
  }
  return climbs;
}

async function climb({ subject, rungs }: Ladder, climbing: Climbing): Promise<Climb> {
  const right: Rung[] = [];
  const departing: ReadyCase[] = [];
  const asked: Attempt[] = [];
  let wrong: { probing: Probing; attempt: Attempt; suspects: string[] } | undefined;
  const adapter = climbing.adapterFor(subject.algorithm);
  const { declaration } = adapter;
  const probings = rungs.map((rung) => ({ subject, rung, declaration })).filter(isSupported);
  const decision = probings.find(({ rung }) => rung.name === 'class');
  for (const probing of probings) {
    const { rung } = probing;
    if (rung.isForDoubt && !wrong) continue;
    const attempts = await askRung(probing, climbing);
    asked.push(...attempts);
    const failure = failureIn(attempts);
    if (failure && decision && !right.includes(decision.rung) && hasOnlyWrongLabels(failure)) {
      wrong = { probing: decision, attempt: failure, suspects: decision.rung.equations };
      break;
    } else if (failure) {
      // A start that could not be seen stays a suspect.
      const unseen = rung.name === 'leaves' ? (wrong?.probing.rung.equations ?? []) : [];
      const runs = symptomOf(failure) === 'wrong-numbers' ? [] : (rung.runs ?? []);
      wrong = { probing, attempt: failure, suspects: [...rung.equations, ...unseen, ...runs] };
      if (!showsLaterStep(rung, failure)) break;
    } else if (wrong) {
      // The later step is right, so the start was wrong after all.
      break;
    } else if (hasPass(attempts)) {
      right.push(rung);
      const example = rung.showsConventions && attempts.find((each) => each.departures.length > 0);
      if (example) departing.push(example.golden);
    }
  }
  if (!wrong) return { subject, right, departing };
  const { probing, attempt } = wrong;
  const fromWrong = probings
    .slice(probings.indexOf(probing))
    .filter(({ rung }, place) => place === 0 || !rung.isForDoubt);
  const known =
    symptomOf(attempt) === 'no-numbers' ? [] : await recognise(asked, fromWrong, adapter);
  const mistakes = known.length > 0 ? known : await whyNoSplit(attempt, probing, adapter);
  const blamed = mistakes.length > 0 ? mistakes.map(({ mistake: [, id] }) => id) : wrong.suspects;
  const wrongRung = { rung: probing.rung, attempt, suspects: [...new Set(blamed)], mistakes };
  return { subject, right, departing, wrong: { ...wrongRung, ruledOut: [] } };
}

/** The climb without the suspects that controls rule out. A fault that is known already needs none. */
async function narrowed(
  made: Climb,
  wrongRung: WrongRung,
  earlier: readonly Climb[],
  climbing: Climbing,
): Promise<Climb> {
  if (earlier.some(({ wrong }) => wrong && wrongRung.suspects.includes(wrong.suspects[0])))
    return made;
  const unlisted = wrongRung.mistakes
    .map(({ mistake: [, id] }) => id)
    .filter((id) => !wrongRung.rung.equations.includes(id));
  const step = { ...wrongRung, subject: made.subject, below: made.right.at(-1), unlisted };
  const suspects = await narrow(wrongRung.suspects, step, climbing);
  const ruledOut = wrongRung.suspects.filter((id) => !suspects.includes(id));
  const mistakes = wrongRung.mistakes.filter(({ mistake: [, id] }) => suspects.includes(id));
  return { ...made, wrong: { ...wrongRung, suspects, ruledOut, mistakes } };
}

/** At a tiny rate only the start shows, unless the leaves or the rate are so wrong that they show too. */
function showsLaterStep({ name }: Rung, { found }: Attempt): boolean {
  if (name !== 'start') return false;
  const rows = [found.probabilities ?? found.predictions]
    .flat()
    .map((row) => Number([row].flat()[0]));
  return !rows.every((value) => Math.abs(value - rows[0]) <= 1e-6 * Math.max(1, Math.abs(rows[0])));
}

/** Tables on which one convention after another decides the answer. */
export function conventionProbes(algorithm: Climbed, declaration: Declaration): TableCase[] {
  return laddersOf(algorithm, declaration)
    .slice(0, 1)
    .flatMap(({ subject, rungs }) => rungs.map((rung) => ({ subject, rung, declaration })))
    .filter((probing) => probing.rung.showsConventions && isSupported(probing))
    .flatMap((probing) => [0, 1].flatMap((size) => probesOf(probing, size)));
}
