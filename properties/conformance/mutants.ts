// Stryker's mutants of the equations, each built as a program that shows only its predictions.
import { readdirSync, readFileSync } from 'node:fs';
import { createContext, Script } from 'node:vm';
import { Instrumenter } from '@stryker-mutator/instrumenter';
import fc from 'fast-check';
import { mismatches } from '../../src/conformance/cases/values.ts';
import { inputs } from '../../src/conformance/fuzz.ts';
import { ownAnswer, ownDeclaration } from '../../src/conformance/own-adapter.ts';
import { Random } from '../../src/numerics/random.ts';
import { builtWith, CASES, SECOND_ORDER_CASES } from './swapping.ts';

const CHAPTERS = /^(cart|statistics|adaboost|samme|gbdt|losses|second-order)\/.*\.ts$/;
const HANG_MILLISECONDS = 1000;
/** Far more than any loop takes over these tables. */
const MOST_TURNS = 10_000;

export const ALL_CASES = [...CASES, ...SECOND_ORDER_CASES];

/** All the mutants, in an order that the seed draws. */
export async function shuffledMutants(seed: number) {
  const files = readdirSync('src/equations', { recursive: true, encoding: 'utf8' })
    .filter((name) => CHAPTERS.test(name))
    .sort()
    .map((name) => ({
      name,
      mutate: true,
      content: readFileSync(`src/equations/${name}`, 'utf8'),
    }));
  const silent = new Proxy({}, { get: () => () => false });
  const options = { plugins: null, excludedMutations: [], ignorers: [] };
  const { mutants } = await new Instrumenter(silent).instrument(files, options);
  return Array.from(new Random(seed).draw(mutants.length, mutants.length), (place) => {
    const { fileName, location, replacement } = mutants[place];
    const source = files.find(({ name }) => name === fileName).content;
    const offset = ({ line, column }) =>
      source.split('\n').slice(0, line).join('\n').length + Math.min(line, 1) + column;
    const [start, end] = [offset(location.start), offset(location.end)];
    const isStatement = /^(\{|case |default:)/.test(replacement) || /^[&|]/.test(replacement);
    const text = isStatement ? replacement : `(${replacement})`;
    const equation = fileName.replace(/\.ts$/, '');
    const swap = [
      `equations/${equation}`,
      source,
      withEndingLoops(source.slice(0, start) + text + source.slice(end)),
    ];
    return { equation, line: location.start.line + 1, replacement, swap };
  });
}

/** Most fits that hang do so in a counting loop. Ending that at once spares the wait for a timeout. */
function withEndingLoops(source: string): string {
  const guard = `function inTime(turns) { if (turns > ${MOST_TURNS}) throw new Error('it hangs'); return true; }`;
  const loops = /for \(let ([^;]+); ([^;]+);/g;
  return source.replace(loops, 'for (let turns = 0, $1; inTime(++turns) && ($2);') + guard;
}

/** An exception, or a fit that does not end, is answered as an adapter would answer it. */
export async function programOf({ swap }) {
  const answer = await builtWith('properties/conformance/predicting.ts', [swap]);
  const [context, call] = [createContext({ answer }), new Script('answer(question)')];
  let hangs = 0;
  const ask = (question, tries: number) => {
    try {
      const timeout = hangs < 3 ? HANG_MILLISECONDS : 20;
      return call.runInContext(Object.assign(context, { question }), { timeout });
    } catch (error) {
      const isLate = error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      hangs += Number(isLate);
      // A busy machine may make a sound fit late once.
      return isLate && tries > 1 ? ask(question, tries - 1) : { raised: String(error) };
    }
  };
  return (question) => ask(question, 2);
}

/** Fresh random fits and the suite's small ones, with boostref's predictions. */
export function trialsOf(seed: number) {
  const fresh = fc.sample(inputs(ALL_CASES, ownDeclaration(ALL_CASES)), { seed, numRuns: 400 });
  const outputs = ['predictions', 'probabilities', 'unseenPredictions', 'unseenProbabilities'];
  return [...fresh, ...ALL_CASES.map(({ input }) => input)]
    .map((input) => ({ type: 'fit', ...input, outputs }))
    .map((question) => ({ question, right: ownAnswer(question).outputs }))
    .filter(({ right }) => right);
}

export function changesSomePrediction(program, trials) {
  const tolerance = { relative: 1e-9, absolute: 1e-12 };
  return trials.some(
    ({ question, right }) =>
      mismatches(right, program(question).outputs ?? {}, tolerance).length > 0,
  );
}
