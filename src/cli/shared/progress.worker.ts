// Draws the progress line. In a thread of its own it keeps moving, however busy the command is.
import { WriteStream } from 'node:tty';
import { parentPort } from 'node:worker_threads';
import { SingleBar } from 'cli-progress';
import { CELL, STATE, type Stage } from './stage.ts';

/** In milliseconds. A command that ends sooner shows nothing, and nor does a stage of a moment. */
const QUIET = { command: 1000, stage: 100 };
const REDRAW = 200;

const terminal = new WriteStream(2);

parentPort?.on('message', ({ label, count, cells }: Stage) => {
  const quiet = Math.max(QUIET.command - 1000 * process.uptime(), QUIET.stage);
  Atomics.wait(cells, CELL.state, STATE.hidden, quiet);
  if (Atomics.compareExchange(cells, CELL.state, STATE.hidden, STATE.shown) !== STATE.hidden)
    return;

  const measure = count
    ? `{bar} {value}/{total} ${count.unit}, {eta_formatted} left`
    : '({duration_formatted})';
  const bar = new SingleBar({
    stream: terminal,
    format: `${label} ${measure}`.trimStart(),
    barsize: 20,
    // The time left is judged from the last ten seconds.
    etaBuffer: 10_000 / REDRAW,
    clearOnComplete: true,
    // Otherwise the bar turns wrapping off, and an interrupt would leave it off.
    linewrap: true,
  });
  bar.start(count?.total ?? 1, Atomics.load(cells, CELL.done));
  while (Atomics.wait(cells, CELL.state, STATE.shown, REDRAW) === 'timed-out') {
    bar.update(Atomics.load(cells, CELL.done));
    bar.render();
  }
  bar.stop();
  Atomics.store(cells, CELL.state, STATE.cleared);
  Atomics.notify(cells, CELL.state);
});
