import type { Fields } from './cases/case.ts';
import { CONVENTIONS } from './cases/conventions.ts';
import { answerEquation } from './cases/equations/index.ts';
import { answerFit } from './cases/fits/index.ts';
import type { Answer, Declaration, Question } from './protocol.ts';

/** boostref supports all that the suite needs, and has the first value of every convention. */
export function ownDeclaration(suite: readonly { needs: string[] }[]): Declaration {
  const firsts = Object.entries(CONVENTIONS).map(([name, values]) => [name, values[0]] as const);
  return {
    name: 'boostref',
    supports: [...new Set(suite.flatMap(({ needs }) => needs))],
    conventions: Object.fromEntries(firsts),
  };
}

export function ownAnswer(question: Question): Answer {
  if (question.type === 'equation') return { outputs: answerEquation(question) };
  const isAsked = (name: string): boolean => question.outputs.includes(name);
  const { outputs, evaluation, message } = answerFit(question, undefined, isAsked);
  if (!evaluation) return { refused: message };
  return { outputs, model: evaluation.model as unknown as Fields };
}
