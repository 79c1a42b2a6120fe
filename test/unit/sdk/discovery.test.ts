import { mkdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkFile, getHooks, getSystemsInUse, openHookFile } from '../../../src/engine/index';
import { EVENTS } from '../../../src/engine/systems/sdk/facts/events';
import { SCAN_LIMITS } from '../../../src/engine/systems/sdk/scan';
import { py } from '../../support/python';
import { sandbox, type Files } from '../../support/sandbox';

const GUARD = py('@hooks.pre_turn\ndef guard(prompt): return types.HookResult()');

async function loadHooks(files: Files) {
  return getHooks((await sandbox(files).load()).files);
}

async function loadEvents(files: Files) {
  return (await loadHooks(files)).map(
    ({ name, handlers }) => `${name}: ${handlers.map(({ event }) => event)}`,
  );
}

describe('definitions', () => {
  it.each(EVENTS)('finds $name by decorator and by base class', async ({ name, baseClass }) => {
    const code = `@hooks.${name}\ndef f(): ...\nclass C(hooks.${baseClass}):\n  async def run(self, context, data): ...`;
    expect(await loadEvents({ 'a.py': py(code) })).toEqual([`f: ${name}`, `C: ${name}`]);
  });

  it.each([
    ['import google.antigravity.hooks.hooks', 'google.antigravity.hooks.hooks.stop'],
    ['import google.antigravity.hooks.hooks as h', 'h.stop'],
    ['import os, google.antigravity as agy', 'agy.hooks.stop'],
    ['from google import antigravity', 'antigravity.hooks.stop'],
    ['from google import (genai,\n  antigravity as a)', 'a.hooks.stop'],
    ['from google.antigravity.hooks import hooks as h', 'h.stop'],
    ['from google.antigravity.hooks import (\n  pre_turn,  # why\n  stop as halt,\n)', 'halt'],
    ['from google.antigravity.hooks.hooks import *', 'stop'],
    ['from google.antigravity import hooks\nhalt = hooks.stop', 'halt'],
    [
      'try:\n  from google.antigravity import hooks\nexcept ImportError:\n  hooks = None',
      'hooks.stop',
    ],
  ])('follows %j', async (imports, decorator) => {
    expect(await loadEvents({ 'a.py': `${imports}\n@${decorator}\ndef f(a): ...\n` })).toEqual([
      'f: stop',
    ]);
  });

  it('is not fooled by strings, comments or other packages', async () => {
    const code =
      '"""\n@hooks.stop\ndef a(x): ...\n"""\n# @hooks.stop\ndef b(x): ...\nfrom other import stop\n@stop\ndef c(x): ...';
    expect((await sandbox({ 'a.py': py(code) }).load()).files).toEqual([]);
  });

  it('follows base classes through files, and leaves out those that are only base classes', async () => {
    const base = py('class Base(hooks.PostTurnHook, hooks.StopHook):\n  level = 1');
    const mine = py(
      'from .base import Base\nclass Mine(Base):\n  async def run(self, context, data): ...',
    );
    expect(await loadEvents({ 'app/base.py': base, 'app/mine.py': mine })).toEqual([
      'Mine: post_turn,stop',
    ]);
  });

  it('finds a function that a call makes a hook', async () => {
    expect(await loadEvents({ 'a.py': py('def f(a): ...\nhook = hooks.stop(f)') })).toEqual([
      'f: stop',
    ]);
  });

  it('points at the name, in a file with a byte order mark, CRLF and accents', async () => {
    const { files } = await sandbox({
      'é.py': `\uFEFF# 🙂\n${GUARD}`.replaceAll('\n', '\r\n'),
    }).load();
    const { offset, length } = files[0]!.hooks[0]!.span;
    expect(files[0]!.text.slice(offset - 4, offset + length)).toBe('def guard');
  });

  it('never runs the file, and reads an unsaved buffer in its place', async () => {
    const box = sandbox({ 'a.py': 'open("ran", "w")' });
    const unsaved = new Map([[box.path('a.py'), `open("ran", "w")\n${GUARD}`]]);
    expect(getHooks((await box.load({ unsaved })).files)).toMatchObject([{ name: 'guard' }]);
    expect(() => box.read('ran')).toThrow('ENOENT');
  });

  it('survives a file that is half typed', async () => {
    const whole = py(
      'import a\nfrom . import *\n@hooks.pre_turn\ndef f(p):\n  if p: return types.HookResult(x=1)\nclass C(hooks.StopHook):\n  def run(s): ...\nh = [f, *h] + [C()]\nh.append(f)\nLocalAgentConfig(hooks=h)',
    );
    const box = sandbox({ 'a.py': '' });
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 30, max: whole.length }),
        fc.nat(20),
        async (at, length) => {
          const text = whole.slice(0, at) + whole.slice(at + length);
          const set = await box.load({ unsaved: new Map([[box.path('a.py'), text]]) });
          for (const { span } of set.files.flatMap((file) => checkFile(file, set).findings)) {
            expect(span.offset + span.length).toBeLessThanOrEqual(text.length);
          }
        },
      ),
    );
  });
});

describe('registration', () => {
  it.each([
    'from guards import guard\nLocalAgentConfig(hooks=[guard])',
    'import guards as g\nLocalAgentConfig(hooks=[g.guard])',
    'from guards import *\nLocalAgentConfig(hooks=(guard,))',
    'from lists import ALL\nLocalAgentConfig(hooks=[*ALL])',
    'import lists\nLocalAgentConfig(hooks=[] + lists.make())',
    'from guards import guard\ndef main():\n  mine = []\n  mine.append(guard)\n  LocalAgentConfig(hooks=mine)',
    'from guards import guard\nconfig = LocalAgentConfig()\nconfig.hooks.append(guard)',
    'from guards import guard\nmake_agent(hooks=[guard] if strict else [])',
  ])('sees %j in another file', async (code) => {
    const lists = 'from guards import guard\nALL = [guard]\ndef make():\n  return ALL\n';
    expect(
      await loadHooks({ 'src/guards.py': GUARD, 'src/lists.py': lists, 'agent.py': py(code) }),
    ).toMatchObject([{ name: 'guard', state: 'active', stateReason: 'Registered in agent.py.' }]);
  });

  it('finds a listed hook whose own file never names the package', async () => {
    const hooks = await loadHooks({
      'kit.py': 'from google.antigravity.hooks import stop as halt',
      'mine.py': 'from kit import halt\n@halt\ndef check(args): ...',
      'agent.py': py('import mine\nLocalAgentConfig(hooks=[mine.check])'),
    });
    expect(hooks).toMatchObject([{ name: 'check', stateReason: 'Registered in agent.py.' }]);
  });

  it("doesn't confuse hooks of one name in two files", async () => {
    const hooks = await loadHooks({
      'a.py': GUARD,
      'b.py': `${GUARD}LocalAgentConfig(hooks=[guard])`,
    });
    expect(hooks.map(({ stateReason }) => stateReason)).toEqual([
      'Registration not found.',
      'Registered in b.py.',
    ]);
  });
});

describe('the scan', () => {
  it('skips ignored folders and virtual environments of any name', async () => {
    const box = sandbox({
      '.gitignore': '\uFEFFbuild/\r\n*_gen.py\r\n',
      'app/.gitignore': '!kept_gen.py\n/old\n',
      'sandpit/pyvenv.cfg': '',
      ...Object.fromEntries(
        [
          'app/kept_gen',
          'app/lost_gen',
          'app/old/a',
          'old/a',
          'app/build/a',
          'sandpit/lib/a',
          '.tox/a',
          'node_modules/a',
          '.agents/a',
        ].map((name) => [`${name}.py`, GUARD]),
      ),
    });
    const paths = (await box.load()).files.map(({ path }) => path);
    expect(paths.sort()).toEqual(['.agents/a.py', 'app/kept_gen.py', 'old/a.py'].map(box.path));
  });

  it('still opens a skipped file that is named, with no hint about its registration', async () => {
    const box = sandbox({ '.gitignore': 'a.py', 'a.py': GUARD });
    const { file, set } = (await openHookFile(box.path('a.py'), box.context()))!;
    expect(file.hooks).toHaveLength(1);
    expect(checkFile(file, set).findings).toEqual([]);
  });

  it('shows nothing for a project that has no hooks, even if it uses the package', async () => {
    const box = sandbox({
      'a.py': 'print(1)',
      'b.py': py('import requests\nrequests.get("", hooks={})\nAgent(LocalAgentConfig())'),
    });
    expect(getSystemsInUse(await box.load()).map(({ id }) => id)).toEqual(['antigravity']);
    expect(await openHookFile(box.path('a.py'), box.context())).toBeNull();
  });
});

it('finds hooks that no list holds, in a file that never names the package', async () => {
  const files = {
    'common.py': py('class Base(hooks.StopHook): pass'),
    'a.py': 'from common import Base\nclass Mine(Base):\n  async def run(self, context, data): ...',
    'b.py': 'from common import hooks\n@hooks.post_turn\ndef note(text): ...',
    'c.py': 'from other import hooks\n@hooks.post_turn\ndef foreign(text): ...',
  };
  expect(await loadEvents(files)).toEqual(['Mine: stop', 'note: post_turn']);
});

it('says once that the scan stopped at its limits', async () => {
  const box = sandbox({ 'a.py': GUARD, 'b.py': GUARD });
  const warnings = async () => {
    const set = await box.load();
    const findings = set.files.flatMap((file) => checkFile(file, set).findings);
    return findings.filter(({ rule }) => rule === 'sdk-scan-ended');
  };
  expect(await warnings()).toEqual([]);
  for (let at = 0; at < SCAN_LIMITS.folders; at++) mkdirSync(box.path(`folder-${at}`));
  expect(await warnings()).toHaveLength(1);
}, 120_000);
