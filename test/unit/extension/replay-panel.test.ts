import { describe, expect, it } from 'vitest';
import { createSampleEvent } from '../../../src/engine/index';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import { parseEditedEvent } from '../../../src/extension/replay/edited-payload';
import { createTraceView, getRewrites } from '../../../src/extension/replay/trace-view';
import type { DiffPart } from '../../../src/webview/replay/protocol';
import { on, prints, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';

const marked = (parts: DiffPart[] | null) =>
  parts?.map(({ text, isChanged }) => (isChanged ? `«${text}»` : text)).join('') ?? null;

describe("the panel's view of a trace", () => {
  async function traceOfTwo() {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: on('Stop', 'true'), b: on('Stop', 'true') } });
    return { trace: await replaySample(box, 'Stop'), context: box.context() };
  }

  it('places overlapping handlers by their start', async () => {
    const { trace, context } = await traceOfTwo();
    Object.assign(trace.steps[0]!, { startMs: 0, durationMs: 200 });
    Object.assign(trace.steps[1]!, { startMs: 50, durationMs: 100 });
    const { steps, duration } = await createTraceView(trace, context);
    expect(duration).toBe('200 ms');
    expect(steps.map(({ bar }) => bar)).toEqual([
      { start: 0, length: 1 },
      { start: 0.25, length: 0.5 },
    ]);
  });

  it('marks and unfolds the handler that decides, and no other', async () => {
    const deny = on('PreToolUse', prints({ decision: 'deny', reason: 'No.' }));
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: on('PreToolUse', 'true'), b: deny, c: deny } });
    const { steps } = await createTraceView(await replaySample(box, 'PreToolUse'), box.context());
    expect(steps).toMatchObject([
      { tone: 'good', reply: null, isExpanded: false },
      { tone: 'bad', reply: { outcome: 'deny' }, isExpanded: true },
      { tone: 'quiet', reply: null, isExpanded: false },
    ]);
    expect(steps[1]!.excerpts.map(({ title }) => title)).toEqual(['stdout', 'sent to model']);
  });

  it('sends only the start of a long output, with control characters escaped', async () => {
    const { trace, context } = await traceOfTwo();
    trace.steps[0]!.stderr = '\u001b[31m\u202Ered\r\n'.padEnd(3 * 1024 * 1024, 'x');
    const view = await createTraceView(trace, context);
    expect(JSON.stringify(view).length).toBeLessThan(20_000);
    expect(view.steps[0]!.excerpts).toMatchObject([{ title: 'stderr', fullSize: '3 MB' }]);
    expect(view.steps[0]!.excerpts[0]!.text).toMatch(/^\\u001b\[31m\\u202ered\nxxx/);
  });
});

describe('the diff of rewritten arguments', () => {
  it('marks changed words, additions and a change of type', async () => {
    const rewrites = await getRewrites(
      { same: 1, line: 'git push --force', wait: 5 },
      { same: 1, line: 'git pull --force', wait: '5', added: 'x' },
    );
    expect(
      rewrites.map(({ name, before, after }) => [name, marked(before), marked(after)]),
    ).toEqual([
      ['line', 'git «push» --force', 'git «pull» --force'],
      ['wait', '5', '«"»5«"»'],
      ['added', null, '«x»'],
    ]);
  });

  it('finds a change deep in a long text', async () => {
    const start = 'a line\n'.repeat(200_000);
    const [rewrite] = await getRewrites({ code: `${start}secret` }, { code: `${start}removed` });
    expect(marked(rewrite!.after)).toMatch(/^…[^]{80}«removed»$/);
  });
});

describe('an edited payload', () => {
  const sample = (name: string) => createSampleEvent(antigravity, name, null, sandbox().context());

  it('keeps its event when its shape fits several, or none', async () => {
    for (const text of ['{"invocationNum": 2}', '{}']) {
      expect(await parseEditedEvent(text, sample('PostInvocation'))).toMatchObject({
        name: 'PostInvocation',
        payload: JSON.parse(text),
      });
    }
  });

  it('becomes the event that was pasted in', async () => {
    const stop = sample('Stop');
    expect(await parseEditedEvent(JSON.stringify(stop.payload), sample('PreToolUse'))).toEqual(
      stop,
    );
  });

  it('stays in its system when several have the event that was pasted in', async () => {
    const text = '{"hookEventName": "stop"}';
    expect(await parseEditedEvent(text, sample('PreToolUse'))).toMatchObject({
      system: 'antigravity',
      name: 'Stop',
    });
  });

  it.each([
    ['', 'must be one JSON object'],
    ['5', 'must be one JSON object'],
    ['{"a": 1,}', 'a trailing comma at line 1, column 8'],
    ['{}\n{}', 'text after the end of the JSON at line 2'],
    ['{"a":'.repeat(300) + '1' + '}'.repeat(300), "Hookbench's own limit"],
  ])('is refused with the cause (%#)', async (text, cause) => {
    await expect(parseEditedEvent(text, sample('Stop'))).rejects.toThrow(cause);
  });
});
