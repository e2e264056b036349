import { mismatches } from '../cases/values.ts';
import { FLOAT32 } from '../judge/compare.ts';
import type { Cause, ConformanceReport } from '../results.ts';
import type { Claims } from './estimator.ts';

/**
 * The report on a program that may not have said how exact it is. One that is wrong only past the
 * digits of a float32, as a small constant in a denominator makes it, is judged again as float32.
 *
 * @see spec/conformance.md#estimators
 */
export async function atOwnPrecision(
  judge: (claims: Claims) => Promise<ConformanceReport>,
  claims: Claims,
): Promise<ConformanceReport> {
  const exact = await judge(claims);
  const first = exact.causes.at(0);
  const isStated = claims.precision !== undefined || claims.conventions?.scale === 'any';
  if (isStated || !first || !isClose(first)) return exact;
  const rough = await judge({ ...claims, precision: 'float32' });
  const { cases, example } = first;
  const departure = {
    convention: 'precision',
    found: 'float32',
    cases: cases.length,
    example: example.id,
  };
  return {
    ...rough,
    verdict: rough.verdict === 'pass' ? 'departs' : rough.verdict,
    departures: [departure, ...rough.departures],
  };
}

/** Whether its example is wrong only past the digits of a float32. */
export function isClose({ example }: Cause): boolean {
  const { expected, found } = example.fault;
  if (typeof expected !== 'number' || typeof found !== 'number') return false;
  const tolerance = { relative: FLOAT32.relative, absolute: FLOAT32.ofScale };
  return mismatches({ value: expected }, { value: found }, tolerance).length === 0;
}
