// One line on the terminal that says what a command is doing. Without a terminal there is none.
import { Worker } from 'node:worker_threads';
import { CELL, STATE, type Stage } from './stage.ts';

let drawer: Worker | undefined;
let current: Stage | undefined;

/** The most milliseconds to wait for a line to be cleared, since a terminal may be paused. */
const PATIENCE = 1000;

/**
 * Shows a stage, until the next one begins or something is written to the terminal.
 * Returns the function that says how much of its `count` is done.
 */
export function beginStage(label: string, count?: Stage['count']): (done: number) => void {
  endStage();
  if (!process.stderr.isTTY) return () => undefined;
  const cells = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  current = { label, count, cells };
  drawer ??= startDrawer();
  drawer.postMessage(current);
  return (done) => void Atomics.store(cells, CELL.done, done);
}

/** Returns once the line is off the terminal. */
export function endStage(): void {
  if (!current) return;
  const { cells } = current;
  current = undefined;
  const before = Atomics.exchange(cells, CELL.state, STATE.ended);
  Atomics.notify(cells, CELL.state);
  if (before === STATE.shown) Atomics.wait(cells, CELL.state, STATE.ended, PATIENCE);
}

/** Runs `work` as one stage. It calls `step` up to `total` times, or tells `reach` how many are done. */
export async function withProgress<Result>(
  unit: string,
  total: number,
  work: (step: () => void, reach: (done: number) => void) => Result | Promise<Result>,
): Promise<Result> {
  const reach = beginStage('', { unit, total });
  let done = 0;
  try {
    return await work(() => {
      reach(++done);
    }, reach);
  } finally {
    endStage();
  }
}

function startDrawer(): Worker {
  const worker = new Worker(new URL('./progress.worker.js', import.meta.url));
  // A line that cannot be drawn is no reason to fail, or to stay alive.
  worker.on('error', () => undefined).unref();
  return worker;
}
