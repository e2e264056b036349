import { posix } from 'node:path';
import type { DefaultTheme } from 'vitepress';
import { capitalised } from '../../src/report/plain-text.ts';
import { hrefsOf, routeOf, targetOf, type Page } from './pages.ts';

type Item = DefaultTheme.SidebarItem;

/**
 * Every page. The spec's follow the lists of spec/index.md, with a group for each of its
 * headings. Pages that it does not list come after them, in a group for each folder.
 */
export function sidebarOf(pages: readonly Page[]): Item[] {
  const unplaced = new Map(pages.map((page) => [page.path, page]));
  const place = (path: string): Item[] => {
    const page = unplaced.get(path);
    unplaced.delete(path);
    return page ? [{ text: page.title, link: `/${routeOf(path)}` }] : [];
  };
  const contents = unplaced.get('spec/index.md');
  const groups: Item[] = [{ items: place('spec/index.md') }, ...listedIn(contents, place)];
  for (const folder of new Set(
    [...unplaced.keys()].map((path) => posix.dirname(path)).sort(specFirst),
  )) {
    const paths = [...unplaced.keys()].filter((path) => posix.dirname(path) === folder);
    groups.push({ text: folderTitle(folder), items: paths.flatMap(place) });
  }
  return groups.filter(({ items }) => items?.length);
}

function listedIn(contents: Page | undefined, place: (path: string) => Item[]): Item[] {
  const groups: { text: string; items: Item[] }[] = [];
  let depth = 0;
  contents?.tokens.forEach((token, at, tokens) => {
    if (token.type === 'heading_open') groups.push({ text: tokens[at + 1].content, items: [] });
    if (token.type.startsWith('bullet_list')) depth += token.nesting;
    if (depth === 0) return;
    const items = hrefsOf(token).flatMap((href) =>
      place(targetOf(contents.path, href)?.path ?? ''),
    );
    const siblings = groups.at(-1)?.items ?? [];
    const parent = depth > 1 ? siblings.at(-1) : undefined;
    if (parent)
      Object.assign(parent, { collapsed: true, items: [...(parent.items ?? []), ...items] });
    else siblings.push(...items);
  });
  return groups;
}

/** The spec before the manual, and each before its own folders. */
function specFirst(a: string, b: string): number {
  return Number(b.startsWith('spec')) - Number(a.startsWith('spec')) || a.localeCompare(b);
}

function folderTitle(folder: string): string {
  if (folder === 'spec') return 'More chapters';
  if (folder === 'docs') return 'Manual';
  return capitalised(posix.basename(folder).replaceAll('-', ' '));
}
