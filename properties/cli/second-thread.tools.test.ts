// It starts a thread of the built command line, on a job that is large enough for one.
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { audit, fit, serializeModel } from 'boostref';
import { expect, it } from 'vitest';
import { Random } from '../../src/numerics/random.ts';
import { boostref, useScratch } from '../programs.ts';

const scratch = useScratch();

const random = new Random(1);
const features = Array.from({ length: 20_000 }, () =>
  Array.from({ length: 50 }, () => random.below(9)),
);
const data = { features, targets: features.map(([a, b, c]) => a * b + c + random.below(5)) };
const model = fit('second-order-regressor', data, {
  nEstimators: 200,
  maxDepth: 2,
  maxBin: 16,
  subsample: 0.8,
});

it.skipIf(availableParallelism() < 2)(
  'hands over each later round, and no earlier one',
  async () => {
    const { withSecondThread } = await import('../../dist/cli/audit/second-thread.js');
    const [pause, deadline] = [new Int32Array(new SharedArrayBuffer(4)), Date.now() + 120_000];
    const rounds = withSecondThread({ model, data }, ({ take }) => {
      while (!take(200) && Date.now() < deadline) Atomics.wait(pause, 0, 0, 50);
      return [100, 101, 200].map((round) => take(round)?.checked.rounds);
    });
    expect(rounds).toEqual([undefined, 1, 1]);
  },
);

it('gives the report of one thread, with a fault in a late round too', () => {
  const header = [...model.features, 'y'];
  const rows = features.map((x, row) => [...x, data.targets[row]]);
  writeFileSync(scratch('table.csv'), [header, ...rows].join('\n'));
  const changed = structuredClone(model);
  changed.rounds[150].trees[0].nodes.at(-1).value *= 1.5;
  for (const [audited, verdict] of [
    [model, 'pass'],
    [changed, 'fail'],
  ]) {
    writeFileSync(scratch('model.json'), serializeModel(audited));
    const { stdout } = boostref('audit', scratch('model.json'), scratch('table.csv'), '--json');
    const alone = JSON.parse(JSON.stringify(audit(audited, data)));
    expect(JSON.parse(stdout)).toEqual({ ...alone, verdict, subject: expect.anything() });
  }
});
