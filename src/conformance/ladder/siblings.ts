// The wrong rung under each other loss, criterion and algorithm is a control for what they share.
import type { Control } from './controls.ts';
import { wholeLadder, type Ladder } from './ladders.ts';
import { ladderId } from './probes.ts';
import type { Rung, Subject } from './rung.ts';
import type { Symptom } from './symptom.ts';

/** The equations that the spec builds from another, which no rung lists beside them. */
const BUILT_FROM: Partial<Record<string, string>> = {
  'cart/gini-gain': 'cart/squared-gain',
  'gbdt/additive-model': 'gbdt/update',
  'adaboost/probability': 'statistics/sigmoid',
  'samme/probability': 'statistics/softmax',
  'samme/learner-weight': 'adaboost/learner-weight',
};

/** These have several forms, and a sibling speaks only for the one that it has. */
const FORMS: Partial<Record<string, (subject: Subject) => unknown>> = {
  'cart/region-value': ({ classCount }) => classCount > 0,
  'second-order/curvature-factor': ({ classCount }) => classCount > 2,
};

/** Each family of models walks and adds up its trees in its own way. */
const PREDICTION = ['gbdt/additive-model', 'cart/tree-function', 'cart/partition'];

/** Those of the same algorithm come first, since they are the likeliest to share its code. */
export function siblingsOf(
  own: Subject,
  wrong: Rung,
  symptom: Symptom,
  ladders: readonly Ladder[],
): Control[] {
  const name = wrong.name === 'zero-start' ? 'leaves' : wrong.name;
  const distance = ({ subject }: Ladder): number => Number(subject.algorithm !== own.algorithm);
  return ladders
    .toSorted((a, b) => distance(a) - distance(b))
    .flatMap(({ subject, rungs }): Control[] => {
      const whole = wholeLadder(subject);
      const rung = [...rungs, ...whole].find((each) => each.name === name);
      if (!rung || ladderId(subject) === ladderId(own)) return [];
      const hasSameForm = (id: string): boolean => FORMS[id]?.(subject) === FORMS[id]?.(own);
      const shown = (symptom === 'wrong-numbers' ? rung.equations : allOf(rung)).filter(
        (id) => subject.family === own.family || !PREDICTION.includes(id),
      );
      const last = whole.findIndex((each) => each.name === name);
      const used = [...(last === -1 ? whole : whole.slice(0, last)), rung].flatMap(allOf);
      return [
        {
          of: subject,
          rung,
          shows: shown.filter(hasSameForm),
          needs: [...used, ...used.flatMap((id) => BUILT_FROM[id] ?? [])].filter(hasSameForm),
        },
      ];
    });
}

function allOf({ equations, runs = [] }: Rung): string[] {
  return [...equations, ...runs];
}
