// Pieces of plain text that the reports share.
import type { Place } from '../audit/verdict.ts';

/** " in round 3, tree 0, node 2", or as much of it as applies. */
export function at({ round, tree, node }: Place, lead = ' in'): string {
  const parts = Object.entries({ round, tree, node }).filter(([, index]) => index !== undefined);
  return parts.length > 0 ? `${lead} ${parts.map((part) => part.join(' ')).join(', ')}` : '';
}

/** Indented lines under a title; nothing if there are none. */
export function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`.trimEnd())] : [];
}

export function paragraphs(sections: readonly string[][]): string {
  const filled = sections.filter((lines) => lines.length > 0);
  return filled.map((lines) => lines.join('\n')).join('\n\n');
}

export function capitalised(text: string): string {
  return text.replace(/^./, (initial) => initial.toUpperCase());
}
