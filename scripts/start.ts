import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import which from 'which';
import { ROOT } from './build-once';
import { buildVsix } from './vsix';

const EXAMPLE = join(ROOT, 'examples', 'guarded-project');
const TOUR = [['list'], ['check'], ['replay', 'payloads.jsonl', '--reroot']];
const GUARD_TOUR = [
  ['add', 'guard'],
  ['replay', '--command', 'git reset --hard no-such-ref', '--read', '.env'],
];
/** The launchers of Antigravity IDE and VS Code, in order of preference. */
const EDITORS = ['antigravity-ide', 'antigravity', 'code', 'code-insiders', 'codium'];

function run(args: string[], cwd: string, home: string): void {
  console.log(
    `\n$ hookbench ${args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ')}`,
  );
  execFileSync(process.execPath, [join(ROOT, 'dist', 'cli.js'), ...args], {
    cwd,
    env: { ...process.env, HOME: home, USERPROFILE: home },
    stdio: 'inherit',
  });
}

/** A scratch home keeps the user's own global hooks out of the tour. */
function runTour(): void {
  const home = mkdtempSync(join(tmpdir(), 'hookbench-home-'));
  try {
    console.log('\nIn examples/guarded-project, with a scratch home folder:');
    for (const args of TOUR) run(args, EXAMPLE, home);
    const project = mkdtempSync(join(home, 'project-'));
    console.log('\nIn a new, empty project:');
    for (const args of GUARD_TOUR) run(args, project, home);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function openExample(editor: string): void {
  console.log(`\nOpening the example in ${editor}, with Hookbench loaded but not installed.`);
  spawn(editor, [`--extensionDevelopmentPath=${ROOT}`, EXAMPLE], {
    detached: true,
    stdio: 'ignore',
  })
    .on('error', (error) => console.error(`${editor} did not start: ${error.message}`))
    .unref();
}

async function main(): Promise<void> {
  const vsix = await buildVsix();
  runTour();
  const editor = EDITORS.find((name) => which.sync(name, { nothrow: true }));
  if (editor) openExample(editor);
  else console.log('\nNeither Antigravity IDE nor VS Code is on PATH, so no editor was opened.');
  console.log(`\nTo install the extension:\n  ${editor ?? 'code'} --install-extension "${vsix}"`);
  console.log('Or run "Extensions: Install from VSIX..." in the editor, and choose that file.');
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
