import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { WORKSPACE_HOOKS as HOOKS } from '../../support/hooks';
import { compare, onSearch, repository } from './support';

const PROJECT = '.agents/hookbench.json';
const quiet = onSearch('true');

describe('the project file', () => {
  const [all, one] = [{ rule: 'script-path' }, { rule: 'script-path', hook: 'guard' }];

  it.each([
    [{ require: ['guard'] }, {}, ['weaker  the hook "guard" is no longer required']],
    [{}, { require: ['guard'] }, ['stricter  the hook "guard" is now required']],
    [{}, { ignore: [one] }, ['weaker  the rule "script-path" is now ignored for "guard"']],
    [{ ignore: [one] }, { ignore: [all] }, ['weaker  the rule "script-path" is now ignored']],
    [
      { ignore: [all] },
      { ignore: [one] },
      ['stricter  the rule "script-path" is no longer ignored'],
    ],
    [{ ignore: [all] }, { ignore: [{ ...all, reason: 'It is built.' }] }, []],
    [{}, { agy: '1.2.0' }, ['other  the version of Antigravity went from the newest to 1.2.0']],
  ])('from %j to %j', async (before, after, rows) => {
    const box = repository({ [HOOKS]: { guard: quiet }, [PROJECT]: { version: 1, ...before } });
    box.write({ [PROJECT]: `\uFEFF${JSON.stringify({ version: 1, ...after })}\r\n` });
    const { changes } = await compare(box);
    expect(changes.map((it) => `${it.direction}  ${it.summary}`)).toEqual(rows);
  });

  it('requires nothing once it is broken or gone, in a project below too', async () => {
    const [settings, below] = [{ version: 1, require: ['guard'] }, `app/${PROJECT}`];
    const box = repository({ [PROJECT]: settings, [below]: settings });
    box.write({ [PROJECT]: '{' });
    rmSync(box.path(below));
    const { rows, changes } = await compare(box);
    expect(rows).toEqual(
      [PROJECT, below].map(
        (it) => `weaker  setting  the hook "guard" is no longer required  in ${it}`,
      ),
    );
    expect(changes[0]?.detail).toContain('not valid JSON');
  });

  it('may follow a rename', async () => {
    const files = (name: string) => ({
      [HOOKS]: { [name]: quiet },
      [PROJECT]: { version: 1, require: [name], ignore: [{ ...one, hook: name }] },
    });
    const box = repository(files('guard'));
    box.write(files('shield'));
    expect((await compare(box)).changes).toMatchObject([{ kind: 'hook', direction: 'other' }]);
  });
});

describe("another agent's settings", () => {
  const CLAUDE = '.claude/settings.json';
  const running = (matcher: string) => ({
    hooks: { PreToolUse: [{ matcher, hooks: [{ command: 'node hookbench-guard.cjs a.json' }] }] },
  });
  const LOST = `weaker  setting  Claude Code no longer runs the guard  in ${CLAUDE}`;

  it.each([
    [{}, [LOST], []],
    [{ ...running('*'), disableAllHooks: true }, [LOST], []],
    [running('Read'), [], [expect.stringMatching(/^warning: .claude.* Its hooks changed/)]],
    [{ ...running('*'), model: 'opus' }, [], []],
  ])('become %j', async (settings, rows, gaps) => {
    const box = repository({ [CLAUDE]: running('*') });
    box.write({ [CLAUDE]: settings });
    expect(await compare(box)).toMatchObject({ rows, gaps });
  });
});
