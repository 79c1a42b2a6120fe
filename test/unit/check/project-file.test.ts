import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseProjectFile } from '../../../src/engine/project/parse';
import {
  applyEdit,
  checkFile,
  checkIgnoreSetting,
  createIgnoreEdit,
  createProjectContext,
  findTargets,
  formatPath,
  getIgnoreOffers,
  getReports,
  HookCache,
  probeHooks,
} from '../../../src/engine/index';
import { check } from '../../support/check';
import { GLOBAL_HOOKS, on, prints, WORKSPACE_HOOKS } from '../../support/hooks';
import { py } from '../../support/python';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';

const PROJECT_FILE = '.agents/hookbench.json';
const SLOW = 'timeout-in-milliseconds';
const slow = { Stop: [{ command: 'true', timeout: 5000 }] };
const working = on('Stop', 'true');
const settings = (members: object) => ({ version: 1, ...members });

describe('ignore', () => {
  const hooks = { [WORKSPACE_HOOKS]: { a: slow, b: slow }, [GLOBAL_HOOKS]: { c: slow } };
  const left = async (ignore: object[]) => {
    const { findings } = await check(sandbox({ ...hooks, [PROJECT_FILE]: settings({ ignore }) }));
    return findings.filter(({ rule }) => rule === SLOW).map(({ hook }) => hook);
  };

  it('covers one hook, or with none every hook, the global ones too', async () => {
    expect(await left([{ rule: SLOW, hook: 'a', reason: 'Slow.' }])).toEqual(['b', 'c']);
    expect(await left([{ rule: SLOW }])).toEqual([]);
  });

  it('hides nothing with an entry whose "hook" is misspelt, and keeps the sound ones', async () => {
    expect(
      await left([
        { rule: SLOW, hooks: 'a' },
        { rule: SLOW, hook: 'b' },
      ]),
    ).toEqual(['a', 'c']);
  });

  it.each([
    [{ rule: 'timeout-in-miliseconds' }, 'warning unknown-rule', `Change to "${SLOW}"`],
    [{ rule: SLOW, hook: 'slow-suit' }, 'warning unused-ignore', 'Change to "slow-suite"'],
    [{ rule: SLOW, hook: 'elsewhere' }, 'hint unused-ignore', 'Remove this entry'],
    [{ rule: 'absolute-path' }, 'hint unused-ignore', 'Remove this entry'],
    [{ rule: 'slow', hook: 'elsewhere' }, 'hint unused-ignore', 'Remove this entry'],
  ])('reports %j', async (entry, expected, fix) => {
    const { list, findings } = await check(
      sandbox({
        [WORKSPACE_HOOKS]: { 'slow-suite': working },
        [PROJECT_FILE]: settings({ ignore: [entry] }),
      }),
    );
    expect([list, findings[0]?.fixes[0]?.title]).toEqual([[expected], fix]);
  });

  it('holds for a probe, and a check does not call that entry unused', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: on('Stop', prints('not json')) } });
    const probe = async () => (await probeHooks(await box.load({ ignoredRules: ['slow'] })))[0]!;
    const rule = (await probe()).findings[0]!.rule;
    box.write({ [PROJECT_FILE]: settings({ ignore: [{ rule, hook: 'a' }] }) });
    const { findings, unchecked } = await probe();
    expect(findings).toEqual([]);
    expect(unchecked.at(-1)?.reason).toContain(rule);
    expect((await check(box)).list).toEqual([]);
  });

  it("keeps one project's entries out of the project beside it", async () => {
    const box = sandbox({
      'one/.agents/hooks.json': { a: slow },
      'one/.agents/hookbench.json': settings({ ignore: [{ rule: SLOW }] }),
      'two/.agents/hooks.json': { b: slow },
      'three/.agents/hooks.json': { c: slow },
      [PROJECT_FILE]: settings({ ignore: [{ rule: SLOW, hook: 'c' }] }),
    });
    expect((await check(box, '.')).list).toEqual([`warning ${SLOW} b`]);
    const context = box.context({ workspaces: [box.path('one'), box.path('two')] });
    const { opened } = await findTargets([], context);
    expect(opened.map(({ file, set }) => checkFile(file, set).findings.length)).toEqual([0, 1]);
  });

  it("checks the editor's setting in the same way", async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: slow } });
    const ignoredRules = [SLOW, 'slow', 'absolute-path', 'absolute-pth', 'sdk-no-policy'];
    const cache = new HookCache(
      () => box.context({ ignoredRules }),
      () => {},
    );
    const text = `{ // mine\n"rules": ${JSON.stringify(ignoredRules)}, }`;
    const findings = checkIgnoreSetting(
      text,
      ['rules'],
      await cache.load(new Map(), { scan: false }),
    );
    expect(findings.map(({ rule, span }) => rule + text.substr(span.offset, span.length))).toEqual([
      'unused-ignore"absolute-path"',
      'unknown-rule"absolute-pth"',
    ]);
  });
});

describe('require', () => {
  const base = { [PROJECT_FILE]: settings({ require: ['guard'] }), '.git/HEAD': '' };
  const global = { [GLOBAL_HOOKS]: { guard: working } };

  it.each<[string, Files, string]>([
    ['missing', {}, 'No hook of that name'],
    [
      'turned off by the repository',
      { ...global, [WORKSPACE_HOOKS]: { guard: { enabled: false } } },
      'Disabled',
    ],
    ['replaced by an empty one', { ...global, [WORKSPACE_HOOKS]: { guard: {} } }, 'no handlers'],
    [
      'in a dropped file',
      { [WORKSPACE_HOOKS]: { guard: working, version: 1 } },
      'drops the whole file',
    ],
    [
      'turned off in a project below',
      { ...global, 'app/.agents/hooks.json': { guard: { enabled: false } } },
      'Disabled',
    ],
  ])('is an error if the hook is %s', async (_, files, reason) => {
    const { findings } = await check(sandbox({ ...base, ...files }), '.');
    expect(findings.filter(({ rule }) => rule === 'required-hook')).toMatchObject([
      { severity: 'error', message: expect.stringContaining(reason) },
    ]);
  });

  it.each<[string, Files]>([
    ['global', global],
    ['in Python', { 'agent.py': py('@hooks.stop\ndef guard(args): ...') }],
    [
      'inherited by a project below',
      { [WORKSPACE_HOOKS]: { guard: working }, 'app/.agents/hooks.json': { other: working } },
    ],
  ])('is met by a hook that is %s', async (_, files) => {
    const { list } = await check(sandbox({ ...base, ...files }), '.');
    expect(list).not.toContain('error required-hook guard');
  });

  it("judges a nested project's file by that project's hooks", async () => {
    const box = sandbox({
      'app/.agents/hookbench.json': settings({ require: ['guard', 'lint'] }),
      'app/.agents/hooks.json': { guard: working },
      'web/.agents/hooks.json': { lint: working },
    });
    expect((await check(box, '.')).list).toEqual(['error required-hook lint']);
  });
});

describe('the file', () => {
  const text = JSON.stringify(settings({ agy: '1.4', ignore: [{ rule: SLOW }] }), null, 2);

  it.each([
    ['CRLF and a byte order mark', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['a schema', text.replace('{', '{"$schema": "x",')],
  ])('is read with %s', async (_, content) => {
    const box = sandbox({ [PROJECT_FILE]: content, [WORKSPACE_HOOKS]: { a: slow } });
    expect((await check(box)).list).toEqual([]);
    expect(createProjectContext(box.context()).agyVersion).toBe('1.4');
  });

  it("gives its version to the repository's folders, unless another is chosen", () => {
    const box = sandbox({ [PROJECT_FILE]: text, '.git/HEAD': '', 'app/a.txt': '' });
    const context = box.context({ workspaces: [box.path('app')] });
    expect(createProjectContext(context).agyVersion).toBe('1.4');
    expect(createProjectContext({ ...context, agyVersion: '1.2' }).agyVersion).toBe('1.2');
  });

  it.each([
    ['', 'empty'],
    ['{"version": 1', 'a missing "}"'],
    ['[]', 'an array'],
    ['{}', 'no "version"'],
    ['{"version": 2, "new": 1}', 'version 2'],
    ['{"version": 1, "agy": 1.5}', 'not a version'],
    ['{"version": 1, "require": "guard"}', 'is a string'],
    ['{"version": 1, "ignore": ["slow"]}', 'is a string'],
    ['{"version": 1, "ignore": [{"hook": "a"}]}', 'no "rule"'],
    ['{"version": 1, "ignore": [], "ignore": []}', 'twice'],
    ['{"version": 1,}', 'trailing comma'],
    ['['.repeat(300), 'deep'],
  ])('gets one error for %.50s', async (content, fault) => {
    const { findings } = await check(sandbox({ [PROJECT_FILE]: content }));
    expect(findings).toMatchObject([
      { rule: 'invalid-settings', severity: 'error', message: expect.stringContaining(fault) },
    ]);
  });

  it('never makes the reader throw', () => {
    const member = fc.constantFrom('version', 'agy', 'require', 'ignore', 'rule', 'hook');
    const value = fc.oneof(fc.jsonValue(), fc.array(fc.dictionary(member, fc.jsonValue())));
    const property = fc.property(fc.dictionary(member, value), fc.nat(), (members, cut) => {
      const whole = JSON.stringify(members);
      for (const each of [whole, whole.slice(0, cut % whole.length)])
        for (const { span } of parseProjectFile(each).problems)
          expect(span.offset).toBeLessThanOrEqual(each.length);
    });
    fc.assert(property, { seed: 19, numRuns: 200 });
  });

  it('counts while it is unsaved, and again when it changes on disk', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: slow } });
    const cache = new HookCache(
      () => createProjectContext(box.context()),
      () => {},
    );
    const load = async (unsaved: [string, string][] = []) => {
      const checked = await cache.load(new Map(unsaved), { scan: false });
      return [
        getReports(checked).flatMap((it) => it.findings).length,
        checked.set.context.agyVersion,
      ];
    };
    expect(await load()).toEqual([1, null]);
    expect(await load([[box.path(PROJECT_FILE), text]])).toEqual([0, null]);
    expect(await load()).toEqual([1, null]);
    box.write({ [PROJECT_FILE]: text });
    cache.invalidate(box.path(PROJECT_FILE));
    expect(await load()).toEqual([0, '1.4']);
  });
});

describe('ignoring a finding', () => {
  async function ignore(box: Sandbox, offer: number, context = box.context()) {
    const { file } = (await findTargets([], context)).opened[0]!;
    const { request } = getIgnoreOffers({ rule: SLOW, hook: 'a' }, file, context)[offer]!;
    await applyEdit({ operations: [createIgnoreEdit(request, context)] });
    return formatPath(request.path, box.context());
  }

  it('creates the file, and adds an entry only once', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: slow } });
    for (const offer of [0, 0, 1]) await ignore(box, offer);
    expect(JSON.parse(box.read(PROJECT_FILE))).toEqual(
      settings({ ignore: [{ rule: SLOW, hook: 'a' }, { rule: SLOW }] }),
    );
  });

  it('keeps every other byte', async () => {
    const lines = (...more: string[]) => ['\uFEFF{', '\t"version": 1,', ...more, '}'].join('\r\n');
    const box = sandbox({
      [GLOBAL_HOOKS]: { a: slow },
      [PROJECT_FILE]: lines('\t"ignore": [{"rule": "slow"}]'),
    });
    await ignore(box, 1);
    expect(box.read(PROJECT_FILE)).toBe(
      lines(`\t"ignore": [{"rule": "slow"}, { "rule": "${SLOW}" }]`),
    );
  });

  it("writes beside the repository's hooks when a folder of it is open", async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { a: slow },
      '.git/HEAD': '',
      'app/.agents/hookbench.json': settings({}),
    });
    expect(await ignore(box, 0, box.context({ workspaces: [box.path('app')] }))).toBe(PROJECT_FILE);
  });

  it('leaves a broken file alone, and says why', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: slow }, [PROJECT_FILE]: '{\n"version": 1' });
    await expect(ignore(box, 0)).rejects.toThrow(/was not changed. Line 2: .*missing "}"/);
  });
});

it('reads the project file in any letter case', async () => {
  const box = sandbox({ '.agents/Hookbench.JSON': { version: 1, require: ['guard'] } });
  for (const paths of [[], ['.']])
    expect((await check(box, ...paths)).list).toEqual(['error required-hook guard']);
});
