// Ends a call into the user's code that does not return.
import { createContext, Script } from 'node:vm';

/** After so many hangs in a row, waiting for more would tell nothing new. */
export const MOST_HANGS = 5;

export class Hang extends Error {
  override name = 'Hang';

  constructor(seconds: number) {
    super(`no answer came in ${seconds} s`);
  }
}

const CONTEXT = createContext();
const CALL = new Script('call()', { filename: 'boostref' });

/** What the call gives. It raises a Hang if the call loops for that long, or its promise is late. */
export async function withinTime<Result>(
  seconds: number,
  call: () => Result | Promise<Result>,
): Promise<Result> {
  const result = interrupted(seconds, call);
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Hang(seconds));
    }, 1000 * seconds);
  });
  try {
    return await Promise.race([result, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** No timer fires while a loop runs, but Node can end a script, with all that the script has called. */
function interrupted<Result>(seconds: number, call: () => Result): Result {
  const options = { timeout: Math.ceil(1000 * seconds), displayErrors: false };
  try {
    return CALL.runInContext(Object.assign(CONTEXT, { call }), options) as Result;
  } catch (error) {
    const isLate = (error as { code?: unknown } | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    throw isLate ? new Hang(seconds) : error;
  }
}
