/** The processor time after which a mutant that no test has killed counts as a survivor. */
const MOST_SECONDS = 1.5;
/** Such a mutant needs the tests loaded again, and they then run before they are compiled. */
const MOST_SECONDS_ON_LOAD = 5;

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * Tells when a mutant has had its share of the gate's time. Giving up can only lower the score.
 * Every mutant of an equation must die, so those get all their tests.
 */
export function effortFor(
  source: string,
  actsOnLoad: boolean,
  clock = processorSeconds,
): { isSpent: () => boolean } {
  if (/src[\\/]equations[\\/]/.test(source)) return { isSpent: () => false };
  const end = clock() + (actsOnLoad ? MOST_SECONDS_ON_LOAD : MOST_SECONDS);
  return { isSpent: () => clock() > end };
}
