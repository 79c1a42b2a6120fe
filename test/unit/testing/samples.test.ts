import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createSampleEvent, probeHooks, replayEvent } from '../../../src/engine/index';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import {
  createInertPayloads,
  INERT_CALLS,
  NOWHERE,
} from '../../../src/engine/systems/antigravity/probe/inert-calls';
import { on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { runTestFile, script, testFile, TESTS } from './support';

describe('a sample', () => {
  const withScript = (event: string, body: string, matcher?: string) =>
    sandbox({
      [WORKSPACE_HOOKS]: { hook: on(event, 'node hook.js', matcher ? { matcher } : {}) },
      '.agents/hook.js': script(body),
    });
  const READS_TRANSCRIPT = 'fs.readFileSync(event.transcriptPath);';

  it('has a transcript, also when its trace is replayed later', async () => {
    const box = withScript('PreToolUse', READS_TRANSCRIPT);
    const { outcome, payload } = await replaySample(box, 'PreToolUse');
    const event = { system: antigravity.id, name: 'PreToolUse', payload };
    expect([outcome, (await replayEvent(await box.load(), event)).outcome]).toEqual([
      'pass',
      'pass',
    ]);
  });

  it('keeps a transcript path that the user gave', async () => {
    const box = withScript('PreToolUse', READS_TRANSCRIPT);
    const payload = { transcriptPath: box.path('missing.jsonl') };
    expect((await replaySample(box, 'PreToolUse', { payload })).outcome).toBe('blocked');
  });

  it('is the same in a replay, a probe and a test', async () => {
    const body = `const files = [event.transcriptPath, event.toolCall.args.Path].map((path) => fs.readFileSync(path, 'utf8'));
fs.appendFileSync('seen', JSON.stringify([event, files]).replaceAll(process.env.HOOKBENCH_SCRATCH, '') + '\\n');`;
    const box = withScript('PostToolUse', body, 'write_file');
    const payload = { toolCall: { name: 'write_file' } };
    box.write({ [TESTS]: testFile({ event: 'PostToolUse', payload, expect: { ran: ['hook'] } }) });
    await replaySample(box, 'PostToolUse', { tool: 'write_file' });
    await runTestFile(box);
    await probeHooks(await box.load());
    const [first, ...others] = box.read('.agents/seen').trim().split('\n');
    expect(others.slice(0, 2)).toEqual([first, first]);
  });

  it("says so when a hook may have failed on a file that isn't there", async () => {
    const box = withScript('PreToolUse', 'fs.readFileSync(event.toolCall.args.Path);');
    const { notes } = await replaySample(box, 'PreToolUse', { tool: 'edit_file' });
    expect(notes.map(({ code }) => code)).toEqual(['sample-file']);
  });
});

describe('the inert calls', () => {
  /** Words that name nothing: programs, subcommands, options and a mode. */
  const VERBS = /^(rm|git|push|reset|chmod|777|curl|\||sh|cat|psql|'DROP|TABLE|--?[a-zA-Z]+)$/;
  const NOTHING = new RegExp(
    `^("?${NOWHERE}("')?|(https://)?${NOWHERE}\\.invalid(/[\\w.]+)?|(\\$\\{workspace\\})?/${NOWHERE}(/\\.?\\w[\\w.]*)*)$`,
  );

  it.each(INERT_CALLS)('%j names only things that do not exist', (call) => {
    const names = 'command' in call ? call.command.split(' ') : [call.path];
    const targets = names.filter((word) => !VERBS.test(word));
    expect(targets).not.toEqual([]);
    for (const target of targets) expect(target).toMatch(NOTHING);
    expect(existsSync(`/${NOWHERE}`)).toBe(false);
  });

  it("use each tool's own arguments", () => {
    const context = sandbox().context();
    for (const { name, args } of antigravity.getTools(context)) {
      const { payload } = createSampleEvent(antigravity, 'PreToolUse', name, context);
      for (const inert of createInertPayloads(payload)) {
        const call = inert.payload.toolCall as { args: object };
        expect(args).toEqual(expect.arrayContaining(Object.keys(call.args)));
        expect(Object.values(call.args)[0]).toContain(NOWHERE);
      }
    }
  });
});
