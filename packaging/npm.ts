// The last step of `npm run build`: the bundle takes the place of the compiled dist/cli/main.js.
import { bundleCommandLine } from './command-line.ts';

await bundleCommandLine('dist/cli');
