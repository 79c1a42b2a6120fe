import { describe, expect, it } from 'vitest';
import { applyTextEdits, getHooks } from '../../../src/engine/index';
import { on, prints, replaySample } from '../../support/hooks';
import { sandbox, type Files } from '../../support/sandbox';
import { findingsIn, SCRIPT, verdicts, withCommand } from './support';

const PLUGIN = '.agents/plugins/p';
const HOOKS = { guard: on('PreToolUse', 'true') };

describe('a wrongly typed field', () => {
  it.each([
    [{ name: 5 }, 'a number for "name", not a string'],
    [{ name: 'p', disabled: 'no' }, 'a string for "disabled", not a boolean'],
  ])('in the manifest %j unloads the plugin', async (manifest, text) => {
    const box = sandbox({ [`${PLUGIN}/plugin.json`]: manifest, [`${PLUGIN}/hooks.json`]: HOOKS });
    expect(getHooks((await box.load()).files)).toEqual([]);
    expect(await findingsIn(box)).toMatchObject([
      { severity: 'error', message: expect.stringContaining(text) },
    ]);
    expect(await verdicts(box, {}, [`${PLUGIN}/hooks.json`])).toEqual(['error misplaced-file']);
  });

  it("is named in a plugin's own source", async () => {
    const box = sandbox({ 'plugin.json': { name: ['p'] }, 'hooks.json': HOOKS });
    expect(await findingsIn(box)).toMatchObject([
      { message: expect.stringContaining('an array for "name"') },
    ]);
  });

  it.each([{}, { name: null, disabled: null }, { name: 'p', disabled: false, author: { a: 1 } }])(
    'is not seen in the manifest %j',
    async (manifest) => {
      const box = sandbox({ [`${PLUGIN}/plugin.json`]: manifest, [`${PLUGIN}/hooks.json`]: HOOKS });
      expect(await verdicts(box)).toEqual([]);
      expect(getHooks((await box.load()).files)).toMatchObject([{ state: 'active' }]);
    },
  );

  const register = (registry: object) =>
    sandbox({ '.agents/plugins.json': registry, 'p/plugin.json': {}, 'p/hooks.json': HOOKS });

  it.each([
    [{ entries: { path: 'p' } }, 'an object for "entries"', false],
    [{ entries: 'p' }, 'a string for "entries"', false],
    [{ entries: { p: { path: 'p' } } }, 'an object for "entries"', false],
    [{ entries: ['p'] }, 'a string for "entries[0]"', true],
    [{ entries: [{ path: ['p'] }] }, 'an array for "entries[0].path"', true],
    [{ entries: [{ path: 'p', exclude: 'q' }] }, 'a string for "entries[0].exclude"', true],
    [{ inherits: { path: 'p' } }, 'an object for "inherits"', true],
  ])('in the registry %j registers nothing', async (registry, text, isInferred) => {
    const box = register(registry);
    expect(getHooks((await box.load()).files)).toEqual([]);
    const findings = await findingsIn(box);
    expect(findings).toMatchObject([
      { severity: 'warning', message: expect.stringContaining(text) },
    ]);
    expect(findings[0]!.message.includes('inferred')).toBe(isInferred);
  });

  it('is not seen in a sound registry', async () => {
    const box = register({ entries: [{ path: 'p', exclude: ['q'], note: 1 }], inherits: null });
    expect(await verdicts(box)).toEqual([]);
    expect(getHooks((await box.load()).files)).toHaveLength(1);
  });
});

describe('a script that can never be found', () => {
  const inPlugin = (command: string, files: Files = {}) =>
    sandbox({
      [`${PLUGIN}/plugin.json`]: {},
      [`${PLUGIN}/hooks.json`]: { guard: on('PreToolUse', command) },
      [`${PLUGIN}/x.sh`]: `#!/bin/sh\n${prints({ decision: 'deny' })}\n`,
      ...files,
    });
  const ifPresent = (path: string) => `if [ -f ${path} ]; then sh ${path}; fi`;

  it.each([
    ifPresent('"${SOME_ROOT:-}/x.sh"'),
    ifPresent('"${CLAUDE_PLUGIN_ROOT:-}/x.sh"'),
    ifPresent('"$AGY_PLUGIN_DIR"/x.sh'),
    ifPresent('"${A_ROOT:-${B_ROOT:-}}/x.sh"'),
    'S="${SOME_ROOT-}/x.sh"; [ -x "$S" ] || exit 0; "$S"',
    'if [ -n "$SOME_ROOT" ]; then "$SOME_ROOT/x.sh"; else cat >/dev/null; fi',
    'sh "${CODEX_PLUGIN_ROOT:-}/x.sh" || true',
  ])('%s names PLUGIN_ROOT, and the fix makes it run', async (command) => {
    const box = inPlugin(command);
    const findings = await findingsIn(box);
    expect(findings).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('Use $PLUGIN_ROOT') },
    ]);
    expect((await replaySample(box, 'PreToolUse')).outcome).toBe('pass');
    const { file, fixes } = findings[0]!;
    box.write({ [`${PLUGIN}/hooks.json`]: applyTextEdits(file.text, fixes[0]!.edits) });
    expect(await verdicts(box)).toEqual([]);
    expect((await replaySample(box, 'PreToolUse')).outcome).toBe('deny');
  });

  it.each([
    ifPresent('"${PLUGIN_ROOT:-}/x.sh"'),
    ifPresent('"${SOME_ROOT:-.}/x.sh"'),
    ifPresent('"${SOME_ROOT:-$PLUGIN_ROOT}/x.sh"'),
    ifPresent('"${NVM_DIR:-}/nvm.sh"'),
    ifPresent('./local.sh'),
    ifPresent('./x.py'),
    `SOME_ROOT=$(pwd); ${ifPresent('"${SOME_ROOT:-}/x.sh"')}`,
    'if [ -f "${SOME_ROOT:-}/x.sh" ]; then sh "$SOME_ROOT/x.sh"; else sh x.sh; fi',
    `echo '\${SOME_ROOT:-}/x.sh'`,
  ])('%s is left alone', async (command) => {
    expect(await verdicts(inPlugin(command))).toEqual([]);
  });

  it.each(['P_ROOT', 'MY_PLUGIN_ROOT'])('is known by the name %s alone', async (name) => {
    const box = inPlugin(ifPresent(`"\${${name}:-}/dist/built.sh"`));
    expect(await verdicts(box)).toEqual(['warning unset-variable']);
  });

  it("is left alone when the user's environment has the variable", async () => {
    const box = inPlugin(ifPresent('"${SOME_ROOT:-}/x.sh"'));
    expect(await verdicts(box, { env: { ...box.env, SOME_ROOT: '/opt' } })).toEqual([]);
  });

  it('gets a relative path where there is no PLUGIN_ROOT', async () => {
    const relative = [{ severity: 'warning', message: expect.stringContaining('path relative') }];
    const old = inPlugin(ifPresent('"${PLUGIN_ROOT:-}/x.sh"'));
    expect(await findingsIn(old, { agyVersion: '1.5.0' })).toMatchObject(relative);
    const project = withCommand(ifPresent('"$CLAUDE_PROJECT_DIR/x.sh"'), { 'x.sh': SCRIPT });
    expect(await findingsIn(project)).toMatchObject(relative);
  });

  it.each([
    ['./gaurd.sh', 'Did you mean "guard.sh"?'],
    ['"~/guard.sh"', "doesn't expand"],
  ])('%s is reported behind a test', async (path, text) => {
    const box = withCommand(ifPresent(path), { '.agents/guard.sh': SCRIPT });
    expect(await findingsIn(box)).toMatchObject([
      { severity: 'warning', rule: 'script-missing', message: expect.stringContaining(text) },
    ]);
  });
});
