// The shortcuts of the replay change no report. See spec/second-order.md#children-first.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RoutedTree } from '../../../src/audit/second-order/routing.ts';
import { audit, fit, rawScores } from '../../../src/index.ts';
import { auditWithLog } from '../../../src/libraries/audit.ts';
import { Random } from '../../../src/numerics/random.ts';
import { Histogram } from '../../../src/trees/histogram.ts';
import { secondOrderSetups } from '../../arbitraries/second-order.ts';
import { forAll } from '../../assertions.ts';
import { fitted } from '../honest-fits.ts';

/** Runs some work while a class has another method. */
function whileReplaced({ prototype }, name: string, method, work) {
  const own = prototype[name];
  prototype[name] = method;
  try {
    return work();
  } finally {
    prototype[name] = own;
  }
}

/** The model on its own table, or on one whose last targets have changed places. */
const audits = fc
  .tuple(secondOrderSetups(undefined, { extremeScales: false }), fc.boolean())
  .map(([setUp, isSwapped]) => {
    const { table } = setUp;
    const [last, before] = [table.targets.at(-1), table.targets.at(-2) ?? table.targets.at(-1)];
    const targets =
      isSwapped && table.targets.length > 1
        ? table.targets.with(-1, before).with(-2, last)
        : table.targets;
    return { setUp, data: { ...table, targets } };
  });

it(
  'gives the report that a search of every node gives',
  forAll(audits, ({ setUp, data }) => {
    const model = fitted(setUp);
    const auditing = () => audit(model, data);
    expect(auditing()).toEqual(whileReplaced(RoutedTree, 'ceilingsAt', () => undefined, auditing));
  }),
);

describe('on 200 rows with bins', () => {
  const random = new Random(1);
  const features = Array.from({ length: 200 }, () => [0, 1, 2].map(() => random.uniform()));
  const data = { features, targets: features.map(([a, b]) => 3 * a + b + random.uniform() / 9) };
  const settings = { nEstimators: 2, maxBin: 8, maxDepth: 2 };

  function searchesIn(model, rows = data) {
    let searches = 0;
    const { sumByBin } = Histogram.prototype;
    function counting(...given) {
      searches++;
      sumByBin.apply(this, given);
    }
    const { checked, verdict } = whileReplaced(Histogram, 'sumByBin', counting, () =>
      audit(model, rows),
    );
    return { searches, verdict, ties: checked.tiedSplits };
  }

  it('searches no node whose split stands alone', () => {
    const model = fit('second-order-regressor', data, settings);
    expect(searchesIn(model)).toEqual({ searches: 0, verdict: 'pass', ties: 0 });
  });

  it('counts a tie with another feature', () => {
    const twice = { ...data, features: features.map((x) => [...x, ...x]) };
    expect(searchesIn(fit('second-order-regressor', twice, settings), twice).ties).toBe(6);
  });

  it('searches no leaf that offers less than every split', () => {
    const limits = { nEstimators: 1, maxDepth: null, maxLeafNodes: 2, growPolicy: 'lossguide' };
    const model = fit('second-order-regressor', data, { ...settings, ...limits });
    expect(searchesIn(model)).toMatchObject({ searches: 0, verdict: 'pass' });
  });

  it('keeps the raw scores, unless it has left rows out', () => {
    const model = fit('second-order-regressor', data, settings);
    const scoresOn = (rows) => auditWithLog(model, rows, {}).log.scores;
    expect([...scoresOn(data)[0]]).toEqual(rawScores(model, features).flat());
    expect(scoresOn({ ...data, weights: features.map((_, row) => row) })).toBeUndefined();
    const stopped = {
      ...model,
      rounds: model.rounds.slice(0, 1),
      unusedRounds: model.rounds.slice(1),
    };
    expect(auditWithLog(stopped, data, {}).log.scores).toBeUndefined();
  });
});

it(
  'gives the same report with the rounds that another thread has checked',
  forAll(audits, ({ setUp, data }) => {
    const [model, sound] = [fitted(setUp), new Map()];
    const give = (round, entries) => round > 1 && sound.set(round, structuredClone(entries));
    const alone = audit(model, data);
    auditWithLog(model, data, { shared: { take: () => undefined, give } });
    expect([...sound.values()].flatMap(({ findings }) => findings)).toEqual([]);
    const { report } = auditWithLog(model, data, { shared: { take: (round) => sound.get(round) } });
    expect(report).toEqual(alone);
    if (alone.verdict === 'pass') expect(sound.size).toBe(model.rounds.length - 1);
  }),
);
