import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { readZip } from '@vscode/vsce/out/zip';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json';
import { on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { copyBuiltProject, copyProject, runProgram } from '../support/project-copy';
import { sandbox, type Sandbox } from '../support/sandbox';

const SHIPPED = /^(dist|assets|docs|schemas|syntaxes|media)\//;
/** Linters, test runners and the packager, none of which the build may need. */
const TOOLS = /^@types\/|eslint|prettier|typescript|playwright|vitest|vsce|test-electron|grammars/;
const ROOT_FILE = /^(package\.json|README\.md|LICENSE)$/;

function listFilesUnder(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'));
}

/** Every file of the folders that ship is there, and nothing else but the root's documents. */
function expectShippedFiles(files: string[], project: string) {
  const wanted = readdirSync(project)
    .filter((folder) => SHIPPED.test(`${folder}/`))
    .flatMap((folder) => listFilesUnder(join(project, folder)).map((file) => `${folder}/${file}`))
    // A marketplace loads the README's pictures from the repository.
    .filter((file) => !file.startsWith('media/screenshots/'));
  expect(files.filter((file) => !ROOT_FILE.test(file)).sort()).toEqual(wanted.sort());
  expect(files).toEqual(expect.arrayContaining(['README.md', 'LICENSE', 'dist/cli.js']));
}

function expectWorkingInstall(box: Sandbox, source: string, { isGlobal = false } = {}) {
  box.write({
    // Without a manifest, npm would look for a project in the folders above.
    '~/empty/package.json': {},
    [WORKSPACE_HOOKS]: { guard: on('PreToolUse', prints({ decision: 'deny' })) },
    'log.json': { hookEventName: 'PreToolUse', toolCall: { name: 'run_command', args: {} } },
  });
  const install = ['install', '--no-audit', '--no-fund', '--prefer-offline', source];
  if (isGlobal) install.push('--global', '--install-links', '--prefix', box.path('~/empty'));
  runProgram(box.path('~/empty'), 'npm', install);
  const bin = box.path(isGlobal ? '~/empty/bin' : '~/empty/node_modules/.bin');
  const hookbench = (...args: string[]) =>
    runProgram(box.workspace, join(bin, 'hookbench'), args, box.env);

  expect(hookbench('--version').trim()).toBe(manifest.version);
  // Reading a log and editing a file both load libraries on demand.
  expect(JSON.parse(hookbench('replay', 'log.json', '--json')).replays[0].outcome).toBe('deny');
  hookbench('disable', 'guard');
  expect(JSON.parse(box.read(WORKSPACE_HOOKS)).guard.enabled).toBe(false);
}

describe('the package', { timeout: 600_000 }, () => {
  it('as a .vsix holds what the manifest names, the licences and a linked README, in under 1.5 MB', async () => {
    const box = sandbox();
    const project = box.path('~/clone');
    runProgram(project, 'npm', ['run', 'package', '--', box.path('out.vsix')], {
      ...process.env,
      ...copyBuiltProject(project),
      GITHUB_SERVER_URL: 'https://git.example',
      GITHUB_REPOSITORY: 'owner/name',
      GITHUB_SHA: 'abc123',
    });
    expect(statSync(box.path('out.vsix')).size).toBeLessThan(1_500_000);

    const [readme] = (await readZip(box.path('out.vsix'), (name) => /readme/.test(name))).values();
    expect(String(readme)).toContain(
      '(https://git.example/owner/name/raw/abc123/media/screenshots/',
    );
    expect(String(readme)).toContain(
      '(https://git.example/owner/name/blob/abc123/docs/reference/cli.md)',
    );

    const files = await listFiles({ cwd: project, packageManager: PackageManager.None });
    expectShippedFiles(files, project);
    const named = JSON.stringify(manifest).match(
      /(?<=[" ](\.\/)?)(dist|assets|schemas|syntaxes|media)\/[\w./-]+\.\w+/g,
    );
    expect(named).toContain('dist/extension.js');
    expect(files).toEqual(expect.arrayContaining(named!));

    const notices = box.read('~/clone/dist/THIRD-PARTY-NOTICES.txt');
    expect(notices).toMatch(/^commander \d[^=]*Permission is hereby granted/m);
    expect(notices).toMatch(/^@vscode\/codicons \d.*\nLicence: CC-BY-4.0\nBy: Microsoft/m);
    expect(notices).not.toMatch(/^vitest /m);
  });

  it('installs from the tarball', () => {
    const box = sandbox();
    const project = copyProject(box.path('~/clone'));
    runProgram(project, 'npm', ['pack']);
    expectWorkingInstall(box, join(project, `hookbench-${manifest.version}.tgz`));
    expectShippedFiles(listFilesUnder(box.path('~/empty/node_modules/hookbench')), project);
  });

  it('installs from a git URL, as the README and pre-commit do', () => {
    const box = sandbox({ '~/.gitconfig': '[user]\nname = test\nemail = test@example.com\n' });
    const project = copyProject(box.path('~/clone'));
    // npm installs every development dependency before it builds, and these are most of the bytes.
    const kept = Object.entries(manifest.devDependencies).filter(([name]) => !TOOLS.test(name));
    box.write({
      '~/clone/package.json': { ...manifest, devDependencies: Object.fromEntries(kept) },
    });
    for (const args of [['init'], ['add', '.'], ['commit', '-qm', 'Copy']]) {
      runProgram(project, 'git', args, box.env);
    }
    expectWorkingInstall(box, `git+${pathToFileURL(project).href}`, { isGlobal: true });
  });
});
