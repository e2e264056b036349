// The first cause in full: what is wrong, on which table, and that step worked in numbers.
import type { Algorithm } from '../../algorithms/table.ts';
import type { FitInput, Value } from '../../conformance/cases/case.ts';
import { problemOf } from '../../conformance/cases/fits/evaluator.ts';
import type { Answers, Cause, Fault } from '../../conformance/results.ts';
import { column, table, type Block, type PrintedColumn } from '../document/document.ts';
import { render } from '../document/render.ts';
import { explain } from '../explain/explain.ts';
import { at, titled } from '../plain-text.ts';
import { defaultsOf } from '../request.ts';

const BASES: Record<Fault['basis'], string> = {
  equation: "the equation's own value is wrong",
  replay: 'the replay of its model',
  output: 'the earliest wrong output',
  mistake: 'a known mistake, which further tables bear out',
  experiment: 'the first wrong step',
  pattern: 'only what the failing cases need, so this is a guess; return the model to be sure',
  exception: 'the first case in which your code raised an exception',
  protocol: 'the protocol',
};

const MOST_STDERR_LINES = 8;
const MOST_SECTIONS = 2;

export function causeParagraphs(cause: Cause): string[][] {
  const { equation, spec, mistake, alike, ruledOut, toldBy, example, cases } = cause;
  const { input, fault, answers } = example;
  const isFit = input && 'features' in input;
  const isUnseen = /unseen/i.test(fault.output ?? 'unseen');
  const facts = [
    ...(mistake ? [`mistake   ${mistake.description}`] : []),
    ...(alike ? [`or        ${alike.join(', ')}, which its answers cannot tell from that`] : []),
    ...(toldBy ? [`          return ${toldBy} to tell them apart`] : []),
    ...(ruledOut ? [`not       ${ruledOut.join(', ')}, by further experiments`] : []),
    `case      ${example.id}`,
    ...(input
      ? [isFit ? `fit       ${settingsOf(input)}` : `input     ${JSON.stringify(input.arguments)}`]
      : []),
    ...faultLines(fault),
    `traced by ${BASES[fault.basis]}`,
    `see       ${spec}`,
  ];
  const title = `First cause: ${equation}, in ${cases.length} of the cases`;
  return [
    titled(title, facts),
    isFit
      ? [
          'The table:',
          ...linesOf([tableOf({ ...input, unseen: isUnseen ? input.unseen : [] }, answers)]),
        ]
      : [],
    isFit && example.id.startsWith('ladder/')
      ? titled('That step, as the spec works it:', workingOf(input, cause))
      : [],
  ];
}

export function faultLines(fault: Fault): string[] {
  const { message, output, expected, found, stderr } = fault;
  const shown = (value: Value): string =>
    typeof value === 'string' ? value : JSON.stringify(value);
  return [
    `what      ${message}${output ? `: ${output}` : ''}${at(fault, ', in')}`,
    ...(expected === undefined ? [] : [`expected  ${shown(expected)}`]),
    ...(found === undefined ? [] : [`found     ${shown(found)}`]),
    ...(stderr?.split('\n').slice(-MOST_STDERR_LINES) ?? []).map((line) => `stderr    ${line}`),
  ];
}

function settingsOf({ algorithm, parameters }: FitInput): string {
  const defaults = defaultsOf(algorithm);
  const isShown = ([name, value]: [string, Value]): boolean =>
    /^(loss|criterion|learningRate|maxDepth)$/.test(name) || value !== defaults[name];
  const settings = Object.entries(parameters).filter(isShown);
  return [algorithm, ...settings.map(([name, value]) => `${name} ${JSON.stringify(value)}`)].join(
    ', ',
  );
}

/** The training rows and then the unseen points, with the right answers beside the program's. */
function tableOf(
  { features, unseen, targets, weights, groups, offsets }: FitInput,
  answers?: Answers,
): Block {
  const points = [...features, ...unseen];
  const cell = (value: Value | undefined): string => {
    if (Array.isArray(value)) return value.map(cell).join(' ');
    return typeof value === 'number'
      ? String(Number(value.toPrecision(6)))
      : typeof value === 'string'
        ? value
        : JSON.stringify(value ?? '').replace('""', '');
  };
  const of = (head: string, values: Value[] | undefined): PrintedColumn[] =>
    values ? [column(head, points, (_, row) => cell(values.at(row)))] : [];
  const beside = (head: string, name: string): PrintedColumn[] => {
    const unseenName = `unseen${name[0].toUpperCase()}${name.slice(1)}`;
    const [right, own] = [answers?.expected, answers?.found].map((outputs) =>
      outputs?.[name] === undefined ? undefined : [outputs[name], outputs[unseenName] ?? []].flat(),
    );
    return [...of(`right ${head}`, right), ...of(`your ${head}`, own)];
  };
  return table(
    ...Array.from(points.at(0) ?? [], (_, j) =>
      of(
        `x${j}`,
        points.map((point) => point[j] ?? 'missing'),
      ),
    ).flat(),
    ...Object.entries({ y: targets, weight: weights, group: groups, offset: offsets }).flatMap(
      ([head, values]) => of(head, values),
    ),
    ...beside('prediction', 'predictions'),
    ...beside('probabilities', 'probabilities'),
  );
}

/** The sections of `explain` that use the equation in question, or else those that grow a tree. */
function workingOf(input: FitInput, { equation }: Cause): string[] {
  const { data, parameters } = problemOf(input);
  const sections: Block[][] = [];
  for (const block of explain(input.algorithm as Algorithm, data, parameters)) {
    if (block.kind === 'heading') sections.push([]);
    else sections.at(-1)?.push(block);
  }
  const using = (isMeant: (id: string) => boolean): Block[][] =>
    sections.filter((blocks) =>
      blocks.some((block) => block.kind === 'equation' && isMeant(block.id)),
    );
  const trees = using((id) => id.endsWith('/split-gain'));
  const derivatives = using((id) => /pseudo-residual$|gradient$/.test(id));
  const candidates = [
    equation.endsWith('/start') ? using(() => true).slice(0, 1) : [],
    /gradient$|curvature$|sums$|residual$/.test(equation) ? [...derivatives, ...trees] : [],
    using((id) => id === equation),
    trees,
    using(() => true),
  ];
  const chosen = candidates.find((list) => list.length > 0) ?? [];
  return linesOf(
    sections
      .filter((blocks) => chosen.includes(blocks))
      .slice(0, MOST_SECTIONS)
      .flat(),
  );
}

function linesOf(blocks: Block[]): string[] {
  return render(blocks).trimEnd().split('\n');
}
