import { CONVENTIONS } from '../cases/conventions.ts';
import type {
  Convention,
  Conventions,
  ConventionValue,
  TieConvention,
} from '../cases/conventions.ts';

/** The values of a convention that a program may have. */
export type Admitted = <Name extends Convention>(name: Name) => readonly ConventionValue<Name>[];

/**
 * One way through the decisions of a fit that the mathematics leaves open.
 * It follows a script of picks, and takes the first option once the script has ended.
 *
 * @see spec/conformance.md#reachable-answers
 */
export class Choices {
  /** The conventions in which this way is not boostref's. */
  readonly departures: Partial<Conventions> = {};
  /** Whether it met a close call at which it does not branch. */
  isInDoubt = false;
  /** The number of options at each pick so far. */
  readonly optionCounts: number[] = [];
  readonly admitted: Admitted;
  readonly #script: readonly number[];
  readonly #kept = new Map<string, unknown>();

  constructor(admitted: Admitted, script: readonly number[] = []) {
    this.admitted = admitted;
    this.#script = script;
  }

  pick<Option>(options: readonly Option[]): Option {
    if (options.length === 1) return options[0];
    const place = this.optionCounts.push(options.length) - 1;
    return options[this.#script.at(place) ?? 0];
  }

  /** A pick that then holds for the whole fit. */
  once<Option>(key: string, options: readonly Option[]): Option {
    if (!this.#kept.has(key)) this.#kept.set(key, this.pick(options));
    return this.#kept.get(key) as Option;
  }

  /** What the program's value of a convention gives here. It is picked only where it matters. */
  under<Name extends Convention, Results extends Record<ConventionValue<Name>, unknown>>(
    name: Name,
    results: Results,
  ): Results[ConventionValue<Name>] {
    const all = Object.values(results) as Results[ConventionValue<Name>][];
    if (new Set(all).size === 1) return all[0];
    const value = this.once(name, this.admitted(name));
    this.depart(name, value);
    return results[value];
  }

  /** One of several equally good options, of which boostref takes the first. */
  tie<Option>(name: TieConvention, options: readonly Option[]): Option {
    if (options.length === 1) return options[0];
    // Most programs keep to one end, so those two ways come before the many others.
    const order = this.once(name, ['first', 'last', 'other'] as const);
    const ends = { first: options[0], last: options[options.length - 1] };
    const option = order === 'other' ? this.pick(options) : ends[order];
    if (option !== ends.first) this.depart(name, name === 'zeroGain' ? 'leaf' : order);
    return option;
  }

  depart<Name extends Convention>(name: Name, value: ConventionValue<Name>): void {
    if (value !== CONVENTIONS[name][0]) Object.assign(this.departures, { [name]: value });
  }
}

/** Every way through a fit, with its result. Those with the fewest other picks come first. */
export function* eachWay<Result>(
  admitted: Admitted,
  run: (choices: Choices) => Result,
): Generator<{ choices: Choices; result: Result }> {
  const scripts: number[][] = [[]];
  for (const script of scripts) {
    const choices = new Choices(admitted, script);
    yield { choices, result: run(choices) };
    const picks = [...script];
    for (const count of choices.optionCounts.slice(script.length)) {
      for (let other = 1; other < count; other++) scripts.push([...picks, other]);
      picks.push(0);
    }
  }
}
