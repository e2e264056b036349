// An adapter that answers one equation, and misbehaves at its second case in the way that is named.
import { spawn } from 'node:child_process';
import console from 'node:console';
import { appendFileSync } from 'node:fs';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { setInterval } from 'node:timers';

const [fault, pidFile] = process.argv.slice(2);

const FAULTS = {
  none: (reply) => console.log(reply),
  wrong: (reply) => console.log(reply.replace(/"alpha":[^}]+/, '"alpha":"\\u001b[2J<&]]>"')),
  crash: () => {
    throw new Error('out of luck');
  },
  hang: () => undefined,
  flood: () => setInterval(() => process.stdout.write('x'.repeat(4e6)), 1),
  chatter: () => console.log('fitting...'),
  nan: (reply) => console.log(reply.replace(/"alpha":[^}]+/, '"alpha":NaN')),
  misnumbered: (reply) => console.log(reply.replace(/"id":\d+/, '"id":0')),
  empty: (reply) => console.log(reply.replace(/"alpha":[^}]+/, '')),
};

const helper = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' });
appendFileSync(pidFile, `${process.pid}\n${helper.pid}\n`);

for await (const line of createInterface({ input: process.stdin })) {
  const { id, type, arguments: given, ...rest } = JSON.parse(line);
  if (type === 'hello') {
    console.log(JSON.stringify({ id, name: 'unruly', supports: ['samme/learner-weight', 'tpyo'] }));
    continue;
  }
  if (Object.keys(rest).join() !== 'equation') throw new Error(`it was also sent ${line}`);
  const { error, classCount, learningRate } = given;
  const alpha = learningRate * Math.log(((classCount - 1) * (1 - error)) / error);
  FAULTS[error === 0.25 ? fault : 'none'](JSON.stringify({ id, outputs: { alpha } }));
}
