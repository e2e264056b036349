import { expect, it } from 'vitest';
import { conformanceSummary } from '../../src/report/conformance/summary.ts';

const summaryOf = (count: number) =>
  conformanceSummary({
    ...{ verdict: 'pass', adapter: { name: 'mine' }, passed: count, failed: 0, skipped: 0 },
    ...{ causes: [], ladders: [], departures: [], conventions: {}, stale: [], unknownSupports: [] },
    gains: [{ add: 'weights', kind: 'need', cases: count }],
    cases: Array.from({ length: count }, () => ({ replayed: true })),
  });

it.each([
  [1, '1 model replayed', '1  case, if it supported weights'],
  [2, '2 models replayed', '2  cases, if it supported weights'],
])('counts %i in the right number', (count, models, cases) => {
  expect(summaryOf(count)).toContain(models);
  expect(summaryOf(count)).toContain(cases);
});
