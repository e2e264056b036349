import type { AuditReport } from '../../audit/verdict.ts';
import { add, emptyPage, pageText } from '../page.ts';
import { capitalised } from '../plain-text.ts';
import { meaningOf, sectionsOf } from './sections.ts';

/** An audit's report as one HTML page, with no script and nothing to fetch. */
export function auditPage(report: AuditReport): string {
  const body = emptyPage('boostref audit', STYLE);
  const header = add(body, 'header');
  header.className = report.verdict;
  add(header, 'h1', `boostref audit: ${report.verdict.toUpperCase()}`);
  add(header, 'p', capitalised(meaningOf(report)));

  const main = add(body, 'main');
  for (const { title, entries } of sectionsOf(report)) {
    const section = add(main, 'section');
    add(section, 'h2', title);
    const list = add(section, typeof entries[0] === 'string' ? 'ul' : 'dl');
    for (const entry of entries) {
      if (typeof entry === 'string') add(list, 'li', entry);
      else addField(add(list, 'div'), entry);
    }
  }
  return pageText(body);
}

function addField(row: Element, { label, text }: { label: string; text: string }): void {
  add(row, 'dt', label);
  const value = add(row, 'dd');
  for (const line of text.split('\n')) add(value, /^[0-9a-f]{64}$/.test(line) ? 'code' : 'p', line);
}

const STYLE = `
body { max-width: 56rem }
header { border-left: 6px solid var(--verdict); padding: 0.25rem 0 0.25rem 1rem }
.pass, .departs { --verdict: var(--good) } .incomplete { --verdict: var(--doubt) } .fail { --verdict: var(--bad) }
h1 { font-size: min(1.6rem, 5.6vw); margin: 0; color: var(--verdict) }
h2 { font-size: 1.1rem; margin: 1.75rem 0 0.5rem; padding-bottom: 0.25rem; border-bottom: 1px solid var(--rule); break-after: avoid }
p, ul, dl, dd { margin: 0 } ul { padding-left: 1.25rem } li { margin: 0.2rem 0 }
dl { display: grid; grid-template-columns: fit-content(60%) 1fr; gap: 0.2rem 1rem } dl div { display: contents }
dt { color: var(--faint); min-width: 4.5rem } code { font-size: 0.85rem }
`;
