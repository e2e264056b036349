import { createInterface } from 'node:readline';
import { BoostrefError } from 'boostref';

/** Reads a JSON job from each line of standard input, and prints its result or its refusal. */
export async function answerJobs(resultOf: (job: unknown) => object): Promise<void> {
  for await (const line of createInterface({ input: process.stdin })) {
    try {
      console.log(JSON.stringify(resultOf(JSON.parse(line))));
    } catch (error) {
      if (!(error instanceof BoostrefError)) throw error;
      console.log(JSON.stringify({ verdict: 'refused', error: error.message }));
    }
  }
}
