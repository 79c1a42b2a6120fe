import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import which from 'which';
import { version } from '../../package.json';
import { GLOBAL_HOOKS, on } from '../support/hooks';
import { copyBuiltProject, copyProject, runProgram } from '../support/project-copy';
import { sandbox, type Sandbox } from '../support/sandbox';

/** PATH holds only the sandbox's `bin`, so that no real editor opens. */
function start(box: Sandbox, moreEnv = {}) {
  const project = box.path('clone');
  mkdirSync(box.path('bin'), { recursive: true });
  symlinkSync(process.execPath, box.path('bin/node'));
  symlinkSync(which.sync('sh'), box.path('bin/sh'));
  const env = { ...box.env, ...moreEnv, PATH: box.path('bin') };
  const output = runProgram(
    project,
    process.execPath,
    ['--import', 'tsx', 'scripts/start.ts'],
    env,
  );
  return { project, output, vsix: join(project, `hookbench-${version}.vsix`) };
}

describe('npm start', { timeout: 300_000 }, () => {
  it("builds the package and shows a denial, without the user's own hooks", () => {
    const box = sandbox({ [GLOBAL_HOOKS]: { personal: on('PreToolUse', ': > ran') } });
    copyProject(box.path('clone'));
    const { output, vsix } = start(box);

    expect(output).toMatch(/\$ hookbench list.*\$ hookbench check.*\$ hookbench replay/s);
    expect(output).toContain('A force push overwrites shared history');
    expect(output).toMatch(/\$ hookbench add guard.*deny +git reset.*deny +read \.env/s);
    expect(output).toContain('no editor was opened');
    expect(output).toContain(`code --install-extension "${vsix}"`);
    expect(existsSync(vsix)).toBe(true);
    expect(output).not.toContain('personal');
    expect(existsSync(box.path('~/.gemini/config/ran'))).toBe(false);
  });

  it('opens the example in an editor on PATH, and installs nothing', async () => {
    const box = sandbox({ 'bin/antigravity': `#!/bin/sh\nprintf '%s\\n' "$@" >> ~/arguments\n` });
    const { project, output, vsix } = start(box, copyBuiltProject(box.path('clone')));

    await expect
      .poll(() => box.read('~/arguments'), { timeout: 30_000 })
      .toBe(`--extensionDevelopmentPath=${project}\n${project}/examples/guarded-project\n`);
    expect(output).toContain(`antigravity --install-extension "${vsix}"`);
  });
});
