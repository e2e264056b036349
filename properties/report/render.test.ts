import { explain, render } from 'boostref';
import katex from 'katex';
import { parseHTML } from 'linkedom';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { formulas } from '../../spec/.vitepress/formulas.ts';
import { column, equation, paragraph, table } from '../../src/report/document/document.ts';
import { datum, fraction, math } from '../../src/report/document/formula.ts';
import { digits } from '../../src/report/document/numbers.ts';
import { texEquation } from '../../src/report/document/tex.ts';
import { line } from '../arbitraries/tables.ts';
import { AWKWARD, awkwardData } from './awkward.ts';

test.each([
  [0.42364893, 4, '0.4236'],
  [0.3, 4, '0.3000'],
  [3, 4, '3'],
  [0.9999999999999999, 4, '1'],
  [-0.004, 2, '0.00'],
  [1.5e-9, 2, '1.50e-9'],
  [2e20, 1, '2.0e20'],
  [Infinity, 4, '∞'],
  [datum(2.5), 4, '2.5'],
  [datum(0.15000000000000002), 4, '0.15'],
  [datum(1.000015), 2, '1.000015'],
  [datum(0.7003345706103683), 4, '0.7003'],
  [datum(1700000001.5), 4, '1700000001.5'],
  [datum(NaN), 4, 'missing'],
])('%o to %i decimals is %s', (value, decimals, expected) => {
  expect(digits(value, decimals)).toBe(expected);
});

test('one equation in three formats', () => {
  const worked = math`ln(${fraction(math`1 − ${-0.25}`, { terms: [{ radicand: math`2` }] })})`;
  const blocks = [equation('a/b', 'A vote', math`α_{${12}}`, worked, -0.1234)];
  const tex = String.raw`\alpha_{12} = \ln \left(\frac{1 - (-0.25)}{\sqrt{2}}\right) = -0.12`;
  expect(render(blocks, 'text', 2)).toBe(
    'A vote  [a/b]\n    α₁₂ = ln((1 − (-0.25)) / √2) = -0.12\n',
  );
  expect(render(blocks, 'markdown', 2)).toBe(`A vote (\`a/b\`):\n\n$$\n${tex}\n$$\n`);
  expect(render(blocks, 'latex', 2)).toContain(tex);
});

test('terminal columns line up under wide letters', () => {
  const blocks = [
    table(column('name', ['身高体重', 'a'], String), column('v', [1.5, -10], Number)),
  ];
  expect(render(blocks, 'text', 1).split('\n').slice(2, 4)).toEqual([
    '    身高体重    1.5',
    '    a         -10.0',
  ]);
});

test.each(['text', 'markdown', 'latex'] as const)(
  '%s shows control characters as escapes',
  (format) => {
    const output = render([paragraph('a\u001b[2Jb\n# c\u202e')], format);
    expect(output).toMatch(/u001b.*u000a.*u202e/);
    expect(output).not.toContain('\u001b');
  },
);

test('names stay text in Markdown', () => {
  const markdown = render(
    explain('samme', awkwardData, { nEstimators: 2 }, { maxColumns: 10 }),
    'markdown',
  );
  const html = new MarkdownIt({ html: true, linkify: true }).use(formulas).render(markdown);
  const { document } = parseHTML(`<main>${html}</main>`);
  const heads = [...document.querySelector('table').querySelectorAll('th')];
  expect(heads.slice(1, -1).map((head) => head.textContent)).toEqual(AWKWARD);
  const markup = document.querySelectorAll('img, script, a, strong, s, td code');
  expect([...markup].map((element) => element.outerHTML)).toEqual([]);
  expect(markdown).not.toContain('{{ ');
});

test('names stay text in LaTeX', () => {
  const latex = (name) => render([paragraph(name)], 'latex').split('\n\n')[1];
  expect(AWKWARD.slice(3, 5).map(latex)).toEqual([
    String.raw`\$5 to \$10, 100\% \#1 x\_1\textasciicircum{}2 \textasciitilde{}`,
    String.raw`\textbackslash{}input\{other\} \textbackslash{}`,
  ]);
  expect(latex('[a] b--c α 高')).toBe(
    String.raw`{[}a{]} b-\kern0pt-c \ensuremath{\alpha} \letter{高}{9AD8}`,
  );
});

test.each([
  ['adaboost', { learningRate: 0.5, criterion: 'entropy' }, 2],
  ['samme', { criterion: 'error' }, 3],
  ['tree-regressor', { ccpAlpha: 0.01 }, 3],
  ['gbdt-classifier', {}, 3],
  ...['samme-r', 'region-boost', 'lambdamart'].map((algorithm) => [algorithm, {}, 3]),
  ...['linear', 'square', 'exponential'].map((loss) => ['adaboost-r2', { loss }, 3]),
  ['three-learner', {}, 2],
  ['second-order-classifier', { minChildWeight: 0 }, 3],
  ['second-order-classifier', { minChildWeight: 0, monotoneConstraints: { x0: 1 } }, 2],
  ['second-order-regressor', { loss: 'tweedie', regAlpha: 0.1, maxDeltaStep: 0.7 }, 3],
  ['gbdt-classifier', { loss: 'exponential', subsample: 0.8 }, 2],
  ...['absolute_error', 'huber', 'quantile'].map((loss) => ['gbdt-regressor', { loss }, 3]),
])('every equation of %s %o is valid TeX in ASCII', (algorithm, parameters, classCount) => {
  const data = line([0, 0, 1, 1, 2, 0, 1, 2].map((y) => y % classCount));
  const groups = [...'aaaaabbb'];
  const equations = explain(algorithm, { ...data, groups }, parameters, { maxRounds: 2 }).filter(
    ({ steps }) => steps,
  );
  expect(equations.length).toBeGreaterThan(5);
  for (const tex of equations.map((each) => texEquation(each, 4))) {
    expect(tex).toMatch(/^[ -~\n]*$/);
    katex.renderToString(tex, { displayMode: true, strict: 'error' });
  }
});

test('a bad format or count of decimals is refused by name', () => {
  expect(() => render([], 'html')).toThrow('format cannot be "html"');
  expect(() => render([], 'text', 16)).toThrow('decimals cannot be 16');
});
