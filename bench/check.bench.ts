import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { getLanguageService, TextDocument, type JSONSchema } from 'vscode-json-languageservice';
import type { OpenFile } from './keystroke';
import { interleave, ratio, type Result } from './measure';

const ROOT = join(__dirname, '..');

function createHooksText(amount: number, matcher = 'run_command|browser_.*'): string {
  const hooks = Array.from({ length: amount }, (_, at) => {
    const command = `node scripts/hook-${at % 20}.js ${at === 0 ? 'TYPED' : at}`;
    const handler = { type: 'command', command, timeout: 10 };
    const group = { matcher, hooks: [handler] };
    return [`hook-${at}`, at % 2 ? { Stop: [handler] } : { PreToolUse: [group] }];
  });
  return JSON.stringify(Object.fromEntries(hooks), null, 2);
}

/** Bundled as it ships, and as the baseline is: the loader of these scripts slows every call. */
async function bundleKeystroke(folder: string): Promise<typeof import('./keystroke')> {
  const outfile = join(folder, 'keystroke.cjs');
  const entryPoints = [join(__dirname, 'keystroke.ts')];
  const mainFields = ['module', 'main'];
  await build({ entryPoints, outfile, mainFields, bundle: true, platform: 'node' });
  return createRequire(__filename)(outfile) as typeof import('./keystroke');
}

export async function run(folder: string): Promise<Result[]> {
  const path = join(folder, '.agents', 'hooks.json');
  mkdirSync(join(folder, '.agents', 'scripts'), { recursive: true });
  for (let at = 0; at < 20; at++)
    writeFileSync(join(folder, '.agents/scripts', `hook-${at}.js`), '');
  const usual = createHooksText(20);
  writeFileSync(path, usual);

  const { openInEditor, openInServer } = await bundleKeystroke(folder);
  const home = join(folder, 'home');
  const open = (text: string): Promise<OpenFile> => openInEditor(folder, home, path, text);
  const service = getLanguageService({});
  const schema = JSON.parse(
    readFileSync(join(ROOT, 'schemas/hooks.schema.json'), 'utf8'),
  ) as JSONSchema;
  service.configure({ schemas: [{ uri: 'schema://hooks', fileMatch: ['hooks.json'], schema }] });
  const validate = async (): Promise<void> => {
    const document = TextDocument.create('file:///hooks.json', 'json', 1, usual);
    await service.doValidation(document, service.parseJSONDocument(document));
  };
  const node = (...args: string[]): void => {
    const env = { PATH: process.env.PATH, HOME: join(folder, 'home') };
    const { status } = spawnSync(process.execPath, args, { cwd: folder, env });
    if (status !== 0) throw new Error(`node ${args.join(' ')} failed`);
  };

  const [usualFile, large] = [await open(usual), await open(createHooksText(200))];
  const server = openInServer(folder, home, path, usual);
  const inProcess = await interleave(3000, {
    ours: usualFile.type,
    server: server.type,
    schema: validate,
  });
  const growth = await interleave(200, { usual: usualFile.type, large: large.type });
  const uncached = await interleave(200, {
    usual: usualFile.typeUncached,
    large: large.typeUncached,
  });
  // A list of names and wildcards is matched without the regex engine, and this matcher loads it.
  const withRegex = join(folder, 'regex');
  cpSync(join(folder, '.agents'), join(withRegex, '.agents'), { recursive: true });
  writeFileSync(join(withRegex, '.agents/hooks.json'), createHooksText(20, 'browser_[a-z_]+'));
  const whole = await interleave(41, {
    ours: () => node(join(ROOT, 'dist/cli.js'), 'check'),
    regex: () => node(join(ROOT, 'dist/cli.js'), 'check', '--workspace', withRegex),
    bare: () => node('-e', '0'),
  });
  return [
    ratio(
      "A keystroke among 20 hooks, to VS Code's schema validation",
      inProcess.ours,
      inProcess.schema,
      4,
    ),
    ratio("The language server's share of that keystroke", inProcess.server, inProcess.schema, 1.5),
    ratio('A keystroke among ten times the hooks', growth.large, growth.usual, 11),
    ratio('A first check of ten times the hooks', uncached.large, uncached.usual, 11),
    ratio('hookbench check, to node -e 0', whole.ours, whole.bare, 3.5),
    ratio('The same with a matcher that needs the regex engine', whole.regex, whole.bare, 4.5),
  ];
}
