import { hyphenated } from '../../formats/hyphenated.ts';
import { EXIT } from './exit.ts';
import { endStage } from './progress.ts';

/** Text with its control characters spelled out, so that a user's data cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Writes a message to standard error. */
export function tell(message: string): void {
  endStage();
  process.stderr.write(`${printable(message)}\n`);
}

/** Writes a result to standard output, and waits until it is taken. A pipe or file gets it unchanged. */
export function print(text: string): Promise<void> {
  if (process.stdout.isTTY) endStage();
  return new Promise((resolve) => {
    process.stdout.write(process.stdout.isTTY ? printable(text) : text, (error) => {
      if (!error) resolve();
    });
  });
}

/** A reader that has seen enough, such as `head`, is no fault. A full disk is. */
export function exitOnOutputError(): void {
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    endStage();
    if (error.code === 'EPIPE') process.exit(process.exitCode ?? EXIT.done);
    tell(`error: cannot write to standard output: ${error.message}`);
    process.exit(EXIT.badInput);
  });
}

/** The text that follows a command's options in its help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

/** The option for a parameter: --max-depth for maxDepth. */
export function flagOf(parameter: string): string {
  return `--${hyphenated(parameter)}`;
}
