// Writes the command line for the wheel, with the licences of all that is in it.
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { bundleCommandLine } from '../packaging/command-line.ts';

for (const folder of ['python/build', 'python/dist']) {
  rmSync(folder, { recursive: true, force: true });
}

await bundleCommandLine('python/build');
writeFileSync('python/build/package.json', '{ "type": "module" }\n');
copyFileSync('LICENSE', 'python/build/LICENSE');
