import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import type { Outcome, Task } from '../../conformance/estimator/estimator.ts';
import { parseClaims } from '../../conformance/replies.ts';
import { conformEstimator } from '../conform/estimator.ts';
import { UsageError } from '../shared/exit.ts';
import { print } from '../shared/terminal.ts';

interface Description {
  name: string;
  algorithm: string;
  takes: string[];
  claims: unknown;
}

/** A hidden command for the Python package, whose class may live in a notebook, where no command could start it. */
export function conformEstimatorCommand(program: Command): void {
  program.command('conform-estimator', { hidden: true }).action(converse);
}

/** Reads a description, then writes a task and reads its outcome in turn, and ends with the report. */
async function converse(): Promise<void> {
  const reader = createInterface({ input: process.stdin });
  const lines = reader[Symbol.asyncIterator]();
  const next = async (): Promise<unknown> => {
    const line = await lines.next();
    if (line.done) throw new UsageError('the estimator has gone');
    return JSON.parse(line.value);
  };
  const run = async (task: Task): Promise<Outcome> => {
    await print(`${JSON.stringify({ task })}\n`);
    return (await next()) as Outcome;
  };
  try {
    const { name, algorithm, takes, claims } = (await next()) as Description;
    const report = await conformEstimator({ name, takes, run }, algorithm, parseClaims(claims));
    await print(`${JSON.stringify({ report })}\n`);
  } finally {
    reader.close();
  }
}
