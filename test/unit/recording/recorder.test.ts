import { spawnSync } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import which from 'which';
import { checkFile, isNote } from '../../../src/engine/index';
import {
  antigravity,
  DEFAULT_STORE_LIMITS,
  EventStore,
  getRecorderStatus,
  startRecording,
  stopRecording,
} from '../../../src/engine/systems/antigravity/index';
import {
  addRecorderHook,
  getRecorderCommand,
  removeRecorderHook,
} from '../../../src/engine/systems/antigravity/recording/recorder/hook';
import { GLOBAL_HOOKS, on, replaySample } from '../../support/hooks';
import { fire, RECORDER, STORE, storeEvents, toolCall } from '../../support/recorder';
import { sandbox, type Files } from '../../support/sandbox';

const HARMLESS = { status: 0, output: '' };
const SCRIPT = '~/.hookbench/record.sh';
const ASSETS = join(__dirname, '../../../assets/recorder');

async function recording(files: Files = {}, limits = {}) {
  const box = sandbox(files);
  await startRecording(box.context(), limits);
  return box;
}

async function recorded(home: string) {
  const store = new EventStore({ home });
  const all = [];
  for await (const read of store.readAll(await store.listEntries())) {
    all.push(isNote(read) ? read.text : read.event.payload);
  }
  return all;
}

/** Waits for the recorder's background children. */
function ended(...groups: number[]) {
  return vi.waitFor(() => {
    const { stdout } = spawnSync('ps', ['-A', '-o', 'pgid=,stat='], { encoding: 'utf8' });
    const alive = stdout.split('\n').filter((line) => !line.includes('Z'));
    expect(alive.filter((line) => groups.includes(parseInt(line)))).toEqual([]);
  }, 30_000);
}

// macOS has bash as its sh.
const shells = ['/bin/sh', 'bash'].filter((name) => which.sync(name, { nothrow: true }));

describe.each(shells)('under %s', (shell) => {
  test('it stores every event, for the user alone, in a home with an awkward name', async () => {
    const box = sandbox();
    const home = join(box.base, `Zoë's "home" $x`);
    mkdirSync(home);
    await startRecording(box.context({ home, env: { ...box.env, HOME: home } }));
    const names = antigravity.events.map(({ name }) => name);
    for (const name of names) {
      expect(await fire(home, name, { conversationId: 'c1', name }, { shell })).toMatchObject(
        HARMLESS,
      );
    }
    const entries = await new EventStore({ home }).listEntries();
    expect(entries.map(({ event }) => event)).toEqual(names.toReversed());
    for (const path of ['.hookbench', STORE, join(STORE, entries[0]!.file)]) {
      expect(statSync(join(home, path)).mode & 0o077).toBe(0);
    }
  });

  test.each<[string, (box: ReturnType<typeof sandbox>) => unknown, object?]>([
    ['its script is deleted', (box) => rmSync(box.path(SCRIPT))],
    ['its script is cut short', (box) => box.write({ [SCRIPT]: 'echo {}; if then (' })],
    [
      'all of its folder is deleted',
      (box) => rmSync(box.path('~/.hookbench'), { recursive: true }),
    ],
    [
      "its store can't be made",
      (box) => {
        rmSync(box.path('~/.hookbench/recordings'), { recursive: true, maxRetries: 5 });
        box.write({ '~/.hookbench/recordings': '' });
      },
    ],
    ['its limits are garbage', (box) => box.write({ '~/.hookbench/limits': 'x ) y' })],
    ['no file can grow, as on a full disk', () => null, { before: 'ulimit -f 0; ' }],
    ['HOME is not set', () => null, { env: { HOME: undefined } }],
    ['PATH finds nothing', () => null, { before: 'PATH=/nowhere; ' }],
  ])('it is silent and exits 0 when %s', async (_, damage, options = {}) => {
    const box = await recording();
    await vi.waitFor(() => statSync(box.path('~/.hookbench/recordings/swept')), 30_000);
    damage(box);
    const run = await fire(box.home, 'PreToolUse', toolCall('x'.repeat(200_000)), {
      shell,
      ...options,
    });
    expect(run).toMatchObject(HARMLESS);
    await ended(run.group);
  });

  test('with stdin left open, it stores the payload, returns, and leaves no child', async () => {
    const box = await recording();
    const run = await fire(box.home, 'PreToolUse', toolCall('ls'), { shell, leaveOpen: true });
    expect(run).toMatchObject(HARMLESS);
    await ended(run.group);
    run.close();
    expect(await recorded(box.home)).toEqual([toolCall('ls')]);
  });
});

describe('the store', () => {
  test('keeps each of 200 simultaneous events whole', async () => {
    const box = await recording();
    const payloads = Array.from({ length: 200 }, (_, at) =>
      toolCall(`é${at}`.repeat(at * 20), { stepIdx: at }),
    );
    const runs = await Promise.all(
      payloads.map((payload) => fire(box.home, 'PreToolUse', payload)),
    );
    expect(runs).toMatchObject(payloads.map(() => HARMLESS));
    await ended(...runs.map(({ group }) => group));
    expect(
      (await recorded(box.home)).sort(
        (a, b) => Number(Object(a).stepIdx) - Number(Object(b).stepIdx),
      ),
    ).toEqual(payloads);
  });

  test('is made again after it was cleared', async () => {
    const box = await recording();
    await ended((await fire(box.home, 'Stop', { n: 1 })).group);
    expect(await new EventStore(box).clear()).toBe(1);
    await fire(box.home, 'Stop', { n: 2 });
    expect(await recorded(box.home)).toEqual([{ n: 2 }]);
  });

  test("takes the conversation from the payload when the variable can't be a file's name", async () => {
    const box = await recording();
    await fire(box.home, 'Stop', { conversationId: '../a b' });
    expect(await new EventStore(box).listEntries()).toMatchObject([{ conversationId: '../a b' }]);
  });

  test('loses what is too old as an event arrives', async () => {
    const box = await recording({}, { days: 2, megabytes: 1 });
    const [old] = storeEvents(box.home, [
      ['Stop', { n: 1 }],
      ['Stop', { n: 2 }],
    ]);
    const longAgo = Date.now() / 1000 - 3 * 86_400;
    utimesSync(old!, longAgo, longAgo);
    await ended((await fire(box.home, 'Stop', { n: 3 })).group);
    expect(await recorded(box.home)).toEqual([{ n: 3 }, { n: 2 }]);
  });

  test('loses its oldest events once it is too large', async () => {
    const box = await recording({}, { megabytes: 1 });
    for (let stepIdx = 0; stepIdx < 6; stepIdx++) {
      await ended(
        (await fire(box.home, 'PreToolUse', toolCall('x'.repeat(300_000), { stepIdx }))).group,
      );
    }
    expect(await recorded(box.home)).toMatchObject([
      { stepIdx: 5 },
      { stepIdx: 4 },
      { stepIdx: 3 },
    ]);
  });

  test('is swept on by the next events when a sweep runs out of time', async () => {
    const box = sandbox();
    box.write({
      [GLOBAL_HOOKS]: addRecorderHook('{}', (event) => getRecorderCommand(event, box.context())),
      [SCRIPT]: readFileSync(join(ASSETS, 'record.sh'), 'utf8').replace('sleep 0.8', 'true'),
    });
    const old = storeEvents(
      box.home,
      Array.from({ length: 250 }, () => ['Stop', {}]),
    );
    old.forEach((path) => utimesSync(path, 1, 1));
    const left = [];
    for (let n = 0; n < 3; n++) {
      await ended((await fire(box.home, 'Stop', { n })).group);
      left.push(old.filter(existsSync).length);
    }
    expect(left[0]).toBeGreaterThan(0);
    expect(left[2]).toBe(0);
  });

  test('has the same default limits in every script', () => {
    const { days, megabytes } = DEFAULT_STORE_LIMITS;
    expect(readFileSync(join(ASSETS, 'record.sh'), 'utf8')).toContain(
      `"\${days:=${days}}" "\${megabytes:=${megabytes}}"`,
    );
    expect(readFileSync(join(ASSETS, 'record.ps1'), 'utf8')).toContain(
      `$megabytes = ${days}, ${megabytes}`,
    );
  });
});

describe('starting and stopping', () => {
  const mine = { mine: on('Stop', 'true') };

  test.each([
    '{}',
    '{ }\n',
    '{\r\n}\r\n',
    'null',
    JSON.stringify(mine),
    `\uFEFF${JSON.stringify(mine, null, '\t').replaceAll('\n', '\r\n')}`,
  ])('leaves %j byte for byte', async (text) => {
    const box = await recording({ [GLOBAL_HOOKS]: text });
    expect(await startRecording(box.context())).toBe(false);
    expect(await getRecorderStatus(box.context())).toMatchObject({
      isInstalled: true,
      problem: null,
    });
    expect(await stopRecording(box.context())).toBe(true);
    expect(await stopRecording(box.context())).toBe(false);
    expect(box.read(GLOBAL_HOOKS)).toBe(text);
  });

  test('removing undoes installing, in any layout', () => {
    const space = fc.constantFrom('', ' ', '\n', '\r\n\t', '\n\n    ');
    const check = (names: string[], gaps: string[]) => {
      const members = names.map(
        (name, at) => `${gaps[at]}${JSON.stringify(name)}:${gaps[at + 1]}{}${gaps[at + 2]}`,
      );
      const text = `${gaps[5]}{${members.join(',')}}${gaps[6]}`;
      const installed = addRecorderHook(text, (event) => event);
      expect(JSON.parse(installed)).toHaveProperty([RECORDER, 'Stop']);
      expect(removeRecorderHook(installed)).toBe(text);
    };
    fc.assert(
      fc.property(
        fc.array(fc.string(), { minLength: 1, maxLength: 3 }),
        fc.array(space, { minLength: 7, maxLength: 7 }),
        check,
      ),
    );
  });

  test('a file and folders that it made are gone again', async () => {
    const box = await recording();
    await stopRecording(box.context());
    expect(readdirSync(box.home)).toEqual(['.hookbench']);
  });

  test('a hook added meanwhile stays', async () => {
    const box = await recording();
    box.write({ [GLOBAL_HOOKS]: { ...JSON.parse(box.read(GLOBAL_HOOKS)), ...mine } });
    await stopRecording(box.context());
    expect(JSON.parse(box.read(GLOBAL_HOOKS))).toEqual(mine);
  });

  test('a linked file stays a link', async () => {
    const box = sandbox({ '~/dotfiles/hooks.json': mine, '~/.gemini/config/other': '' });
    symlinkSync(box.path('~/dotfiles/hooks.json'), box.path(GLOBAL_HOOKS));
    await startRecording(box.context());
    expect(box.read('~/dotfiles/hooks.json')).toContain(RECORDER);
    await stopRecording(box.context());
    expect(lstatSync(box.path(GLOBAL_HOOKS)).isSymbolicLink()).toBe(true);
  });

  test("a file that doesn't load is refused, with the reason", async () => {
    const text = '{"version": 1}';
    const box = sandbox({ [GLOBAL_HOOKS]: text });
    await expect(startRecording(box.context())).rejects.toThrow(
      /not started.*discards all of.*line 1.*"version"/,
    );
    expect(box.read(GLOBAL_HOOKS)).toBe(text);
  });

  test('nothing is installed when the test run stores nothing', async () => {
    const box = sandbox({ '~/.hookbench/recordings/v1': '' });
    await expect(startRecording(box.context())).rejects.toThrow(
      'in a test run, the recorder stored nothing',
    );
    expect(existsSync(box.path('~/.gemini'))).toBe(false);
  });

  test('starting again repairs a recorder that lost its script', async () => {
    const box = await recording();
    rmSync(box.path(SCRIPT));
    expect((await getRecorderStatus(box.context())).problem).toContain('script is missing');
    await startRecording(box.context());
    expect((await getRecorderStatus(box.context())).problem).toBeNull();
  });

  test.each(['linux', 'darwin', 'win32'] as const)(
    'it draws no findings on %s',
    async (platform) => {
      const box = sandbox();
      const context = box.context({ platform });
      box.write({
        [GLOBAL_HOOKS]: addRecorderHook('{}', (event) => getRecorderCommand(event, context)),
      });
      const set = await box.load({ platform });
      expect(set.files.map((file) => checkFile(file, set))).toMatchObject([
        { loads: true, findings: [] },
      ]);
    },
  );

  test('a replay leaves it out, and its self-tests leave nothing', async () => {
    const box = await recording();
    expect((await replaySample(box, 'PreToolUse')).steps).toEqual([]);
    expect(readdirSync(join(box.home, STORE))).toEqual([]);
  });
});

describe('on Windows', () => {
  test('the command has a relative path and no quotes', () => {
    const context = sandbox().context({ platform: 'win32', home: 'C:\\Users\\Zoë O Neil' });
    expect(getRecorderCommand('Stop', context)).toBe(
      'powershell -NoProfile -NonInteractive -ExecutionPolicy Bypass -File ..\\..\\.hookbench\\record.ps1 Stop >nul 2>&1 & exit 0',
    );
  });

  const pwsh = which.sync('pwsh', { nothrow: true });
  test.skipIf(!pwsh)(
    'the script stores the bytes, with stdin closed or open, and sweeps',
    async () => {
      const command = `"${pwsh}" -NoProfile -NonInteractive -File ../../.hookbench/record.ps1 Stop`;
      const box = sandbox({
        [GLOBAL_HOOKS]: { [RECORDER]: on('Stop', command) },
        '~/.hookbench/record.ps1': readFileSync(join(ASSETS, 'record.ps1')),
        '~/.hookbench/limits': '14 1\n',
      });
      const large = (n: number) => ({ n, conversationId: 'c1', text: 'x'.repeat(400_000) });
      storeEvents(
        box.home,
        [1, 2, 3].map((n) => ['Stop', large(n)]),
      );
      const env = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
      for (const leaveOpen of [false, true]) {
        const run = await fire(box.home, 'Stop', toolCall('é 😀', { leaveOpen }), {
          leaveOpen,
          env,
        });
        run.close();
        expect(run).toMatchObject(HARMLESS);
      }
      expect(await recorded(box.home)).toMatchObject([
        toolCall('é 😀', { leaveOpen: true }),
        { leaveOpen: false },
        { n: 3 },
        { n: 2 },
      ]);
    },
  );
});
