// `script` gives the command a terminal.
import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { BOOSTREF, useScratch } from '../programs.ts';

const scratch = useScratch();

it('shows a stage that is held up, and clears its line before the next message', () => {
  const fit = `${BOOSTREF.join(' ')} fit samme - --target target --out ${scratch('model.json')}`;
  const screen = scratch('screen');
  // The table arrives only once the line is on the screen.
  const table = `(until grep -qs 'reading the tabl[e]' ${screen}; do sleep 0.1; done; cat golden/data/iris.csv)`;
  const { status, stdout } = spawnSync('script', ['-qefc', `${table} | ${fit}`, screen], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/reading the table \(\ds\)/);
  expect(stdout).toContain('\x1b[2KSaved');
});
