import type { Block, Branch, Equation, TableBlock } from './document.ts';
import { fitsOneLine, plainNotation, written, writtenTable, type Notation } from './notation.ts';
import { widthOf } from './width.ts';

export function toTerminal(blocks: readonly Block[], decimals: number): string {
  const notation = plainNotation(decimals);
  return blocks.map((block) => `${linesOf(block, notation).join('\n')}\n`).join('\n');
}

function linesOf(block: Block, notation: Notation): string[] {
  if (block.kind === 'table') return tableLines(block, notation);
  if (block.kind === 'equation') return equationLines(block, notation);
  if (block.kind === 'tree') {
    const lines = branchLines(block.root, notation).map((line) => `    ${line}`);
    return [written(block.about, notation), ...lines];
  }
  const line = written(block.text, notation);
  if (block.kind !== 'heading') return [line];
  return [line, '═━─'[block.level - 1].repeat(widthOf(line))];
}

function branchLines({ text, children }: Branch, notation: Notation): string[] {
  const below = children.flatMap((child, i) => {
    const [fork, stem] = i < children.length - 1 ? ['├─ ', '│  '] : ['└─ ', '   '];
    return branchLines(child, notation).map((line, row) => (row === 0 ? fork : stem) + line);
  });
  return [written(text, notation), ...below];
}

function equationLines(equation: Equation, notation: Notation): string[] {
  const label = `${written(equation.about, notation)}  [${equation.id}]`;
  const [symbol, ...steps] = equation.steps.map((step) => notation.formula(step));
  const isShort = fitsOneLine(equation, notation.decimals);
  const separator = isShort ? ' = ' : `\n    ${' '.repeat(widthOf(symbol))} = `;
  return [label, `    ${symbol} = ${steps.join(separator)}`];
}

function tableLines(table: TableBlock, notation: Notation): string[] {
  const { head, rows, isNumeric } = writtenTable(table, notation);
  const widths = head.map((title, j) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[j])), widthOf(title)),
  );
  const padded = (cell: string, j: number): string => {
    const padding = ' '.repeat(widths[j] - widthOf(cell));
    return isNumeric[j] ? padding + cell : cell + padding;
  };
  const rule = widths.map((width) => '─'.repeat(width));
  return [head, rule, ...rows].map((row) => `    ${row.map(padded).join('  ')}`.trimEnd());
}
