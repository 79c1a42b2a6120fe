import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hookbench } from '../support/cli';
import { replaySample } from '../support/hooks';
import { sandbox } from '../support/sandbox';

function example() {
  const box = sandbox();
  cpSync(join(__dirname, '../../examples/guarded-project'), box.workspace, { recursive: true });
  return box;
}

const run = (CommandLine: string) =>
  replaySample(example(), 'PreToolUse', {
    tool: 'run_command',
    payload: { toolCall: { args: { CommandLine } } },
  });

describe('examples/guarded-project', () => {
  it('has no findings', () => {
    const { files } = hookbench(example(), ['check', '--json']).json();
    expect(files).toContainEqual(expect.objectContaining({ loads: true }));
    expect(files.flatMap((file: { findings: unknown[] }) => file.findings)).toEqual([]);
  });

  it('injects, passes, rewrites and denies in its log', () => {
    const args = ['replay', 'payloads.jsonl', '--reroot', '--json'];
    expect(hookbench(example(), args).json().replays).toMatchObject([
      { outcome: 'pass', injected: [{ userMessage: expect.stringContaining('Work on a branch') }] },
      { outcome: 'pass', args: { CommandLine: 'npm test' } },
      { outcome: 'pass', args: { CommandLine: 'npm publish --dry-run --tag next' } },
      { outcome: 'deny', reason: expect.stringContaining('force push') },
    ]);
  });

  it.each([
    'git push -f',
    'git push -uf origin main',
    'git push origin +main',
    'git push --mirror',
    'git push origin main \\\n  --force-with-lease=main',
    'npm test && GIT_TRACE=1 /usr/bin/git -C "my app" push "--force"',
    `bash -lc 'cd app; git push -f'`,
  ])('denies %j', async (command) => {
    expect((await run(command)).outcome).toBe('deny');
  });

  it.each([
    'git push --follow-tags origin fix-f',
    'git push && rm -f out.log',
    'git commit -m "never; git push -f"',
    'echo git push --force',
    'npm publish --tag next --dry-run',
    '',
  ])('leaves %j alone', async (CommandLine) => {
    expect(await run(CommandLine)).toMatchObject({ outcome: 'pass', args: { CommandLine } });
  });
});
