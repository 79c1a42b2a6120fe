import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createSampleEvent, SYSTEMS, type JsonObject } from '../../../src/engine/index';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import { createFormSpec } from '../../../src/extension/replay/form-spec';
import { getCall, getFields, setField, setTool } from '../../../src/webview/replay/form-model';
import { sandbox } from '../../support/sandbox';

function openForm(name: string, tool: string | null = null) {
  const context = sandbox({}).context();
  const event = createSampleEvent(antigravity, name, tool, context);
  const spec = createFormSpec(event, context);
  const type = (label: string, text: string, payload = event.payload) =>
    setField(
      payload,
      getFields(payload, spec).find((field) => field.label === label)!,
      text,
    );
  const labels = getFields(event.payload, spec).map(({ label }) => label);
  const getArgs = (payload: JsonObject | string) => getCall(payload as JsonObject, spec)?.args;
  return { payload: event.payload, spec, type, labels, getArgs };
}

describe('the fields', () => {
  test.each([
    ['PreToolUse', 'run_command', 'CommandLine WaitMsBeforeAsync Cwd RunPersistent IsDaemon'],
    ['PostToolUse', 'write_file', 'Path Content Overwrite error'],
    ['PreToolUse', 'ask_question', 'questions[0].question'],
    ['PreInvocation', null, 'lastUserInput invocationNum initialNumSteps'],
  ])('of %s %s', (name, tool, labels) => {
    expect(openForm(name, tool).labels.join(' ')).toBe(labels);
  });

  test('give back the same payload for their own text, for every event and tool', () => {
    const context = sandbox({}).context();
    for (const system of SYSTEMS) {
      for (const { name, hasTool } of system.events) {
        const spec = createFormSpec({ system: system.id, name }, context);
        for (const tool of [null, ...(hasTool ? spec.tools.map(({ name }) => name) : [])]) {
          const { payload } = createSampleEvent(system, name, tool, context);
          for (const field of getFields(payload, spec))
            expect(setField(payload, field, field.text)).toEqual(payload);
        }
      }
    }
  });
});

describe('typing', () => {
  test('needs no escaping', () => {
    const { type, getArgs } = openForm('PreToolUse');
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        expect(getArgs(type('CommandLine', text))?.CommandLine).toBe(text);
      }),
      { seed: 1 },
    );
  });

  test('gives an optional argument its type, and removes it when emptied', () => {
    const { type, getArgs, payload } = openForm('PreToolUse', 'read_file');
    const edited = type('StartLine', '12') as JsonObject;
    expect(getArgs(edited)?.StartLine).toBe(12);
    expect(type('StartLine', '', edited)).toEqual(payload);
    expect(type('StartLine', 'soon')).toBe('StartLine must be a number.');
  });

  test("keeps a text's CRLF", () => {
    const { type, getArgs } = openForm('PreToolUse', 'write_file');
    const withCrlf = type('Content', 'a\r\nb') as JsonObject;
    expect(getArgs(type('Content', 'a\nb\nc', withCrlf))?.Content).toBe('a\r\nb\r\nc');
  });
});

test('another tool gets its own arguments, and a file tool keeps the path', () => {
  const { type, getArgs, spec } = openForm('PreToolUse', 'read_file');
  const payload = type('Path', '/a') as JsonObject;
  expect(getArgs(setTool(payload, 'view_file', spec))).toEqual({ AbsolutePath: '/a' });
  expect(getArgs(setTool(payload, 'search_web', spec))).toEqual({ query: 'semantic versioning' });
});
