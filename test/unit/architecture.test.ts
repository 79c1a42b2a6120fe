import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { ESLint } from 'eslint';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { ENGINE_LAYERS } from '../../scripts/lint/import-direction.mjs';

const ROOT = join(__dirname, '../..');
const SOURCE = join(ROOT, 'src');

describe('the direction of imports', () => {
  const eslint = new ESLint({ cwd: ROOT });
  async function isRefused(file: string, code: string) {
    const [result] = await eslint.lintText(code, { filePath: join(SOURCE, file) });
    expect(result!.fatalErrorCount).toBe(0);
    return result!.messages.some(({ ruleId }) => ruleId === 'hookbench/import-direction');
  }

  it.each([
    ['engine/text/a.ts', "import type { A } from '../model/hook';"],
    ['engine/shell/a.ts', "import '../process/runner';"],
    ['engine/check/rules/a.ts', "export { a } from '../report';"],
    ['engine/check/a.ts', "void import('../systems/antigravity/system');"],
    ['engine/index.ts', "export { a } from './systems/antigravity/recipes/add';"],
    ['engine/systems/sdk/a.ts', "type A = import('../antigravity/model').A;"],
    ['engine/systems/sdk/a.ts', "import '../translate';"],
    ['engine/systems/antigravity/rules/a.ts', "import '../import/plan';"],
    ['engine/systems/antigravity/import/a.ts', "import '../../sdk/system';"],
    ['engine/model/a.ts', "import '../../cli/output';"],
    ['engine/model/a.ts', "import 'vscode';"],
    ['engine/unlisted/a.ts', ''],
    ['runtime/a.ts', "import '../engine/index';"],
    ['cli/a.ts', "import '../engine/model/hook';"],
    ['server/a.ts', "import '../extension/main';"],
  ])('refuses in %s: %s', async (file, code) => {
    expect(await isRefused(file, code)).toBe(true);
  });

  it.each([
    ['engine/model/a.ts', "import '../text/span';"],
    ['engine/systems/registry.ts', "import './sdk/system';"],
    ['engine/systems/translate.ts', "import './antigravity/model';"],
    ['engine/systems/antigravity/import/a.ts', "import '../../../check/report';"],
    ['cli/a.ts', "import '../engine/systems/antigravity/index';"],
    ['extension/a.ts', "import 'vscode';"],
  ])('allows in %s: %s', async (file, code) => {
    expect(await isRefused(file, code)).toBe(false);
  });
});

it.each([
  ['engine/manage/a.ts', true],
  ['engine/systems/antigravity/import/a.ts', true],
  ['extension/a.ts', true],
  ['engine/edit/a.ts', false],
])('writing a file without applyEdit, in %s, is refused: %s', async (file, isRefused) => {
  const code = "import { writeFileSync } from 'node:fs';";
  const filePath = join(SOURCE, file);
  const [result] = await new ESLint({ cwd: ROOT }).lintText(code, { filePath });
  expect(result!.messages.some(({ ruleId }) => ruleId === 'no-restricted-imports')).toBe(isRefused);
});

it('no source file imports itself through others, not even for a type', () => {
  const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(SOURCE, name));
  const imports = new Map(
    files.map((file) => [
      file,
      ts
        .preProcessFile(readFileSync(file, 'utf8'))
        .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
        .map(({ fileName }) => join(dirname(file), `${fileName}.ts`)),
    ]),
  );
  expect(imports.get(join(SOURCE, 'engine/index.ts'))).toContain(
    join(SOURCE, 'engine/model/hook.ts'),
  );

  const cycles: string[] = [];
  const done = new Set<string>();
  function visit(file: string, route: string[]) {
    if (route.includes(file)) {
      const cycle = [...route.slice(route.indexOf(file)), file];
      cycles.push(cycle.map((path) => relative(SOURCE, path)).join(' > '));
    } else if (!done.has(file)) {
      imports.get(file)?.forEach((next) => visit(next, [...route, file]));
      done.add(file);
    }
  }
  files.forEach((file) => visit(file, []));
  expect(cycles).toEqual([]);
});

describe('the architecture page', () => {
  const page = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8');
  const getSection = (title: string) => page.split(`\n## ${title}\n`)[1]!.split('\n## ')[0]!;
  const readSource = (path: string) => readFileSync(join(SOURCE, path), 'utf8');
  const findLinks = (text: string) =>
    [...text.matchAll(/\[`(\w+)`\]\(\.\.\/src\/(.+?)\)/g)].map(([, name, path]) => ({
      name: name!,
      source: readSource(path!),
    }));

  it('lists the layers that the import rule enforces', () => {
    const rows = getSection('Layers').split('\n\n')[1]!.split('\n').slice(2);
    const layers = rows.map((row) => row.split('|')[1]!.match(/[\w/-]+/g)!);
    expect(layers.map((parts) => parts.map((part) => `engine/${part}`))).toEqual(ENGINE_LAYERS);
  });

  it('links each name to the file that declares it', () => {
    const links = findLinks(page);
    expect(links).not.toEqual([]);
    for (const { name, source } of links) {
      expect(new RegExp(`(function|class|const) ${name}\\b`).test(source), name).toBe(true);
    }
  });

  it.each(['A replay', 'A keystroke', 'An import'])('has no gap in the steps of: %s', (title) => {
    const steps = getSection(title).match(/^\d+\. .*/gm)!;
    const [first, ...rest] = steps.map((step) => findLinks(step)[0]!);
    // Shared code reaches Antigravity's through the HookSystem interface.
    let earlier = first!.source + readSource('engine/systems/antigravity/system.ts');
    for (const { name, source } of rest) {
      expect(new RegExp(`\\b${name}\\b`).test(earlier), `no earlier step uses ${name}`).toBe(true);
      earlier += source;
    }
  });
});
