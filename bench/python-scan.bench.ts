import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, getHooks, loadHookSet } from '../src/engine/index';
import { interleave, ratio, type Result } from './measure';

const FOLDERS = 500;
const FILES_EACH = 10;
const ROUNDS = 3;
const PLAIN = 'def add(a, b):\n    return a + b\n\n'.repeat(150);
const HOOK = 'from google.antigravity import hooks\n@hooks.stop\ndef check(args): ...\n';

function createProject(root: string): string {
  for (let folder = 0; folder < FOLDERS; folder++) {
    mkdirSync(join(root, `package${folder}`), { recursive: true });
    for (let file = 0; file < FILES_EACH; file++) {
      writeFileSync(join(root, `package${folder}`, `module${file}.py`), PLAIN);
    }
  }
  writeFileSync(join(root, '.gitignore'), 'build/\n*.pyc\n');
  writeFileSync(join(root, 'agent.py'), HOOK);
  return root;
}

async function scan(root: string): Promise<void> {
  const { files } = await loadHookSet(createContext({ workspaces: [root], home: root }));
  if (getHooks(files).length !== 1) throw new Error('The hook was not found');
}

export async function run(folder: string): Promise<Result[]> {
  const roots = Array.from({ length: ROUNDS }, (_, at) => createProject(join(folder, String(at))));
  const [known = folder] = roots;
  await scan(createProject(join(folder, 'warm-up')));
  const unseen = [...roots];
  const { first, again, bare } = await interleave(ROUNDS, {
    first: () => scan(unseen.shift() ?? known),
    again: () => scan(known),
    bare: () => {
      for (const name of readdirSync(known, { recursive: true, encoding: 'utf8' })) {
        if (name.endsWith('.py')) readFileSync(join(known, name), 'utf8');
      }
    },
  });
  let edits = 0;
  const createLongFileScan = (lines: number) => (): Promise<void> => {
    const root = join(folder, `grown-${lines}`);
    mkdirSync(root, { recursive: true });
    const text = `${HOOK}rows = [${++edits}]\n${'rows.append(1)\n'.repeat(lines)}`;
    writeFileSync(join(root, 'agent.py'), text);
    return scan(root);
  };
  const grown = await interleave(11, {
    few: createLongFileScan(1000),
    many: createLongFileScan(10_000),
  });
  const files = `${FOLDERS * FILES_EACH} Python files`;
  return [
    ratio(`First scan of ${files}, to reading them`, first, bare, 4),
    ratio(`Later scan of ${files}, to reading them`, again, bare, 1.5),
    ratio('A hook file of 10,000 lines, to one of 1,000', grown.many, grown.few, 11),
  ];
}
