import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ParserOptions } from 'prettier';
import { parsers } from 'prettier/plugins/markdown';
import { expect, test } from 'vitest';
import { getAllRules } from '../../src/engine/index';
import { getProbeRules } from '../../src/engine/check/rule-names';
import { sandbox } from '../support/sandbox';

interface MarkdownNode {
  type: string;
  url?: string;
  value?: string;
  children?: MarkdownNode[];
}

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((name) => join('docs', name)),
  ...readdirSync('examples').map((name) => join('examples', name, 'README.md')),
].filter((path) => path.endsWith('.md'));

function flatten(node: MarkdownNode): MarkdownNode[] {
  return [node, ...(node.children ?? []).flatMap(flatten)];
}

const parsed = new Map<string, MarkdownNode[]>();

async function readNodes(page: string) {
  if (!parsed.has(page)) {
    const root = await parsers.markdown.parse(readFileSync(page, 'utf8'), {} as ParserOptions);
    parsed.set(page, flatten(root as MarkdownNode));
  }
  return parsed.get(page)!;
}

/** The anchors that GitHub gives to a page's headings. */
async function readAnchors(page: string) {
  return (await readNodes(page))
    .filter(({ type }) => type === 'heading')
    .map((heading) =>
      flatten(heading)
        .map(({ value }) => value ?? '')
        .join('')
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}

async function findBrokenLinks(page: string) {
  const broken = [];
  for (const { url } of await readNodes(page)) {
    if (url === undefined || URL.canParse(url)) continue;
    const [path, anchor] = url.split('#');
    const target = path ? join(dirname(page), decodeURI(path)) : page;
    if (!existsSync(target) || (anchor && !(await readAnchors(target)).includes(anchor))) {
      broken.push(url);
    }
  }
  return broken;
}

test.each(PAGES)('every relative link and anchor in %s resolves', async (page) => {
  expect(await findBrokenLinks(page)).toEqual([]);
});

test('a link to a missing file, picture or heading counts as broken', async () => {
  const box = sandbox({
    'a.md': '# Top\n\n[1](#top) [2](b.md#1-is-it-ok) [3](#no) [4](b.md#top) [5](c.md) ![6](d.png)',
    'b.md': '## 1. Is `it` OK?\n\n```sh\n# Top\n```\n',
  });
  expect(await findBrokenLinks(box.path('a.md'))).toEqual(['#no', 'b.md#top', 'c.md', 'd.png']);
});

test('each rule has exactly one heading, whose anchor is its name', async () => {
  const names = [...getAllRules(), ...getProbeRules()].map(({ name }) => name);
  const anchors = await readAnchors('docs/reference/rules.md');
  expect(anchors.filter((anchor) => names.includes(anchor)).sort()).toEqual(names.sort());
});
