// npm run diagnoses -- SEED [COUNT]: how often conform names the equation that a mutant breaks.
import { ownDeclaration } from '../../src/conformance/own-adapter.ts';
import {
  ALL_CASES,
  changesSomePrediction,
  programOf,
  shuffledMutants,
  trialsOf,
} from './mutants.ts';
import { reportOn } from './swapping.ts';

const [seed = 1, count = 200] = process.argv.slice(2).map(Number);
const trials = trialsOf(seed);
const { conventions } = ownDeclaration([]);
const outcomes = [];

for (const mutant of await shuffledMutants(seed)) {
  if (outcomes.length === count) break;
  // One that does not even load has no predictions.
  const program = await programOf(mutant).catch(() => undefined);
  if (!program || !changesSomePrediction(program, trials)) continue;
  const { verdict, causes, departures } = await reportOn(
    program,
    { conventions },
    { cases: ALL_CASES },
  );
  const [{ equation, alike = [], example } = {}] = causes;
  const outcome = outcomeOf(verdict, [equation, ...alike], mutant.equation);
  outcomes.push({ outcome, named: 1 + alike.length });
  const said = equation
    ? `${[equation, ...alike].join(' or ')} at ${example.id}`
    : departures.map((each) => each.convention).join();
  console.log(
    `${outcome} ${mutant.equation}:${mutant.line} ${mutant.replacement.replace(/\s+/g, ' ').slice(0, 50)} | ${said}`,
  );
}

function outcomeOf(verdict, named, truth) {
  if (verdict !== 'fail') return verdict === 'departs' ? 'departs' : 'missed';
  if (named[0] === truth) return 'named';
  if (!named.includes(truth)) return 'misnamed';
  return named.length === 2 ? 'paired' : 'grouped';
}

const share = (...kinds) => {
  const hits = outcomes.filter(({ outcome }) => kinds.includes(outcome)).length;
  return `${hits} (${((100 * hits) / outcomes.length).toFixed(1)}%)`;
};
const failing = outcomes.filter(({ outcome }) => !['departs', 'missed'].includes(outcome));
console.log(`
Seed ${seed}: ${outcomes.length} mutants that change some prediction.
Fail: ${share('named', 'paired', 'grouped', 'misnamed')}
Only break ties another way, and are told so: ${share('departs')}
Lead with the true id: ${share('named')}
Lead with the true id, or name it as the only other step: ${share('named', 'paired')}
Name it only among several other steps: ${share('grouped')}
Do not name it: ${share('misnamed')}
Ids named by a first cause, on average: ${(failing.reduce((total, { named }) => total + named, 0) / failing.length).toFixed(1)}`);
