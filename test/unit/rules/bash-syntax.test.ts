import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import which from 'which';
import { findBashSyntax } from '../../../src/engine/shell/bash-syntax';
import { GLOBAL_HOOKS, on, replaySample } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { clickFix, findingsIn, verdicts, withCommand } from './support';

const [DASH, BASH] = ['dash', 'bash'].map((name) => which.sync(name, { nothrow: true }));
const WARNING = ['warning bash-syntax'];
const GUARD = `if [[ -n "$(cat)" ]]; then echo '{"decision":"deny"}'; fi\n`;

/** Puts a shell first on PATH as sh, so that no result depends on this machine's. */
function withSh(box: Sandbox, shell = DASH) {
  mkdirSync(box.path('bin'));
  symlinkSync(shell!, box.path('bin/sh'));
  box.env.PATH = `${box.path('bin')}:${box.env.PATH}`;
  return box;
}

function withScript(text: string, command = './guard.sh') {
  const box = withSh(withCommand(command, { '.agents/guard.sh': text }));
  chmodSync(box.path('.agents/guard.sh'), 0o755);
  return box;
}

function run(shell: string, command: string) {
  const options = { encoding: 'utf8', cwd: sandbox().workspace, input: '' } as const;
  const { status, stdout } = spawnSync(shell, ['-c', command], options);
  return { status, stdout };
}

const getNames = (text: string) => findBashSyntax(text).map(({ name }) => name);

describe.skipIf(!DASH || !BASH || process.platform !== 'linux')('bash-syntax', () => {
  it.each([
    ['[[', 'if [[ a == a ]]; then echo y; fi'],
    ['[[', 'f() { while [[ -n a ]]; do echo y; break; done; }; f'],
    ['[[', 'x="$([[ -n a ]] && echo y)"; echo "$x"'],
    ['[[', 'case a in a) { [[ -n a ]] && echo y; } 2>/dev/null;; esac'],
    ['((', '(( 1 + 1 )) && echo y'],
    ['for ((', 'for ((i=0;i<1;i++)); do echo y; done'],
    ['function', 'function f { echo y; }; f'],
    ['select', 'select x in a; do :; done; echo y'],
    ['coproc', 'coproc true && echo y'],
    ['<<<', 'cat <<< y'],
    ['&>', 'echo y &>/dev/null; wait'],
    ['&>>', 'echo y &>>/dev/null; wait'],
    ['|&', 'echo y |& cat'],
    ['<(…)', 'cat <(echo y)'],
    [';;&', 'case a in a) echo y;;& esac'],
    ['x=(…)', 'x=(a b); echo y'],
    ['x+=', 'x=a; x+=b; echo $x'],
    ['x[0]=', 'x[0]=a; echo $x'],
    ['${x[0]}', 'x=a; echo "${x[0]}"'],
    ['${x/a/b}', 'x=a; echo "${x/a/b}"'],
    ['${x/a/b}', 'x=a; cat <<EOF\n${x/a/b}\nEOF'],
    ['${x:1}', 'x=ab; echo "${y:-${x:1}}"'],
    ['${x^^}', 'x=A; echo ${x,,}'],
    ['${x@Q}', 'x=a; echo ${x@Q}'],
    ['${!x}', 'x=HOME; echo ${!x}'],
    ['{1..9}', 'for x in {1..2}; do echo $x; done'],
    ['source', 'source /dev/null && echo y'],
    ['declare', 'declare x=y; echo $x'],
    ['let', 'let x=1; echo $x'],
    ['shopt', 'shopt -s nullglob && echo y'],
    ['read -d', 'printf y: | { read -r -d : x; echo $x; }'],
    ['echo -e', 'echo -e y'],
    ['[ a == b ]', '[ a == a ] && echo y'],
  ])('finds %s in %j, which dash treats otherwise', (name, command) => {
    expect(getNames(command)).toEqual([name]);
    expect(run(DASH!, command)).not.toEqual(run(BASH!, command));
  });

  it.each([
    ["$'…'", "printf %s $'a\\n'"],
    ['set -o pipefail', 'set -euo pipefail'],
  ])('finds %s, which only the newest dash has', (name, command) => {
    expect(getNames(command)).toEqual([name]);
  });

  it.each([
    `echo '[[ a ]] <<< &>' "source \\\${x/a/b} [[" # [[ a ]]`,
    `bash -c '[[ a == a ]] && echo y'`,
    "cat <<'EOF'\n[[ ${x/a/b} ]]\nEOF",
    'echo a | grep "[[:alpha:]]"; case a in [[:alpha:]]) echo y;; esac',
    'x=ab; echo $((1 + 1)) ${#x} ${x%b} ${x##a} ${y:-1} ${y:+a} ${y:=b} "$!"',
    'f() { local x=y; echo $x; }; f >/dev/null 2>&1',
    '( (echo y) ); [ a = == ] || echo source',
    'source() { echo y; }; source x',
    'echo y; exit\n[[ a ]]',
    'if [ -n "$BASH_VERSION" ]; then shopt -s nullglob; fi',
    'echo y | { read -r x; echo -n $x; }',
  ])('leaves %j alone, which dash runs as bash does', (command) => {
    expect(getNames(command)).toEqual([]);
    expect(run(DASH!, command)).toEqual(run(BASH!, command));
  });

  it('keeps its spans inside any text', () => {
    const pieces = [
      '[[ a ]]',
      '`',
      '\\`',
      '$(',
      ')',
      '"',
      "'",
      ' ',
      ';',
      '\n',
      '<<<',
      'sh -c ',
      'é',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
        const text = parts.join('');
        return findBashSyntax(text).every(({ span }) => span.offset + span.length <= text.length);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it.each([
    ['no #! line', GUARD, './guard.sh', 1],
    ['#!/bin/sh', `#!/bin/sh -e\n${GUARD}`, './guard.sh', 2],
    ['#!/usr/bin/env sh', `#!/usr/bin/env sh\n${GUARD}`, './guard.sh', 2],
    ['a late #! line', `\n#!/bin/bash\n${GUARD}`, './guard.sh', 3],
    ['a byte order mark', `\uFEFF#!/bin/bash\n${GUARD}`, './guard.sh', 2],
    ['sh in the command', `#!/bin/bash\n${GUARD}`, 'sh guard.sh', 2],
  ])('warns of a guard with %s, and its fix makes it deny', async (_, text, command, line) => {
    const box = withScript(text, command);
    expect(await findingsIn(box)).toMatchObject([
      { severity: 'warning', message: expect.stringContaining(`uses "[[" on line ${line},`) },
    ]);
    expect((await replaySample(box, 'PreToolUse')).outcome).toBe('pass');
    await clickFix(box, 'bash-syntax');
    expect(await verdicts(box)).toEqual([]);
    expect((await replaySample(box, 'PreToolUse')).outcome).toBe('deny');
  });

  it('warns of a command, and its fix makes it deny', async () => {
    const box = withSh(withCommand(GUARD.trim()));
    expect(await findingsIn(box)).toMatchObject([
      { severity: 'warning', marks: '[[ -n \\"$(cat)\\" ]]' },
    ]);
    await clickFix(box, 'bash-syntax');
    expect(await verdicts(box)).toEqual([]);
    expect((await replaySample(box, 'PreToolUse')).outcome).toBe('deny');
  });

  it.each([`sh -c '[[ -n a ]]'`, '. ./guard.sh', '[ -x guard.sh ] && ./guard.sh'])(
    'warns of %s',
    async (command) => expect(await verdicts(withScript(GUARD, command))).toEqual(WARNING),
  );

  it.each([
    [`#!/bin/bash\n${GUARD}`, './guard.sh'],
    [`#!/usr/bin/env bash\n${GUARD}`, './guard.sh'],
    [`#!/bin/sh\n${GUARD}`, 'bash guard.sh'],
    [GUARD, `bash -c './guard.sh'`],
    [GUARD, `bash -c '. ./guard.sh'`],
    [`#!/bin/sh\n[ -n "$BASH" ] || exec bash "$0" "$@"\n${GUARD}`, './guard.sh'],
    ['exit 0\n', './guard.sh'],
  ])('leaves %j alone, run as %s', async (text, command) => {
    expect(await verdicts(withScript(text, command))).toEqual([]);
  });

  it('is a hint where sh is bash, and silent for hooks that stay on that machine', async () => {
    const hint = ['hint bash-syntax'];
    expect(await verdicts(withSh(withCommand(GUARD), BASH))).toEqual(hint);
    expect(await verdicts(withCommand(GUARD), { platform: 'darwin' })).toEqual(hint);
    expect(await verdicts(withCommand('cat <(true)'), { platform: 'darwin' })).toEqual(WARNING);
    const global = sandbox({ [GLOBAL_HOOKS]: { guard: on('PreToolUse', GUARD) } });
    expect(await verdicts(global, { platform: 'darwin' })).toEqual([]);
    expect(await verdicts(withSh(global))).toEqual(WARNING);
  });
});
