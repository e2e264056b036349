import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { BoostrefError, ParameterError } from '../model/errors.ts';
import { EXIT, UsageError } from './shared/exit.ts';
import { endStage } from './shared/progress.ts';
import { flagOf, printable, tell } from './shared/terminal.ts';

/** Each command's code is loaded only when it runs, or when the help lists them all. */
const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  fit: async () => (await import('./commands/fit.ts')).fitCommand,
  predict: async () => (await import('./commands/predict.ts')).predictCommand,
  score: async () => (await import('./commands/score.ts')).scoreCommand,
  audit: async () => (await import('./commands/audit.ts')).auditCommand,
  import: async () => (await import('./commands/import.ts')).importCommand,
  conform: async () => (await import('./commands/conform.ts')).conformCommand,
  'conform-estimator': async () =>
    (await import('./commands/conform-estimator.ts')).conformEstimatorCommand,
  adapter: async () => (await import('./commands/adapter.ts')).adapterCommand,
  explain: async () => (await import('./commands/explain.ts')).explainCommand,
  report: async () => (await import('./commands/report.ts')).reportCommand,
};

/** Runs a command line, and leaves its outcome in `process.exitCode`. */
export async function run(args: readonly string[]): Promise<void> {
  const program: Command = new Command('boostref')
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .configureOutput({
      outputError: (message, write) => {
        write(printable(withUsage(message, program)));
      },
    })
    .hook('preAction', (_, command) => {
      refuseOptionAsValue(command);
    })
    .exitOverride();
  const needed = Object.hasOwn(COMMANDS, args[0]) ? [args[0]] : Object.keys(COMMANDS);
  for (const name of needed) (await COMMANDS[name]())(program);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = exitCodeAfter(error);
  }
  endStage();
}

/** Where a value was forgotten, Commander takes the next option for it. */
function refuseOptionAsValue(command: Command): void {
  const flags = command.options.map(({ long }) => long);
  for (const option of command.options) {
    const value: unknown = command.getOptionValue(option.attributeName());
    const [flag] = String(value).split('=');
    if (flags.includes(flag)) throw new UsageError(`${option.long} needs a value before ${flag}`);
  }
}

/** Commander only counts arguments, so it names the last one as missing whichever was left out. */
function withUsage(message: string, { commands, args }: Command): string {
  const command = commands.find((each) => each.name() === args[0]);
  if (!command || !/^error: (missing required|too many) argument/.test(message)) return message;
  return `${message}(Usage: boostref ${args[0]} ${command.usage()})\n`;
}

function exitCodeAfter(error: unknown): number {
  // Commander has already printed its help or its complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (!(error instanceof BoostrefError)) {
    // Node's own exit code, 1, would read as a verdict.
    tell(`boostref has a bug: ${error instanceof Error ? error.stack : String(error)}`);
    return EXIT.bug;
  }
  const isOption = error instanceof ParameterError && error.parameter !== 'algorithm';
  tell(`error: ${isOption ? `${flagOf(error.parameter)} ${error.problem}` : error.message}`);
  return EXIT.badInput;
}
