// Builds the JSON Schema of a test file, for generators only. It loads zod, so nothing on the start-up path may import it.
import { createContext } from '../model/context';
import { describeEvent, toValidationSchema } from '../model/schema';
import type { ToolInfo } from '../model/event';
import type { EventInfo, HookSystem } from '../model/system';
import { SYSTEMS } from '../systems/registry';
import { mergeDeep, type JsonObject } from '../text/json';
import { TEST_FORMAT_VERSION } from './model';
import { getToolCallField } from './payload';
import { testFileShape } from './shape';

const CONTEXT = createContext({ workspaces: [], home: '' });
const COMMANDS = { deny: ['${1:git push -f hookbench-nonexistent}'], pass: ['${2:git status}'] };
const TOOL_TEST = {
  name: '${1:refuses a force push}',
  event: 'PreToolUse',
  payload: {
    toolCall: {
      name: '${2:run_command}',
      args: { '${3:CommandLine}': '${4:git push -f hookbench-nonexistent}' },
    },
  },
  expect: { outcome: '${5:deny}' },
};
const SENT_EVENT = { $ref: '#/definitions/event' };
const OTHER_TEST = { name: '$1', event: '${2:Stop}', expect: { outcome: '${3:stop}' } };

/** The schema of a test file, with each system's events and tools added for completion. */
export function createTestFileSchema(): JsonObject {
  const events = SYSTEMS.flatMap((system) => system.events.map((event) => ({ system, event })));
  const sent = {
    properties: {
      event: {
        enum: events.map(({ event }) => event.name),
        markdownEnumDescriptions: events.map(({ event }) => describeEvent(event)),
      },
      system: { enum: SYSTEMS.map(({ id }) => id) },
    },
    allOf: events.map(({ system, event }) => ({
      if: { properties: { event: { const: event.name } }, required: ['event'] },
      then: { properties: { payload: createPayloadSchema(system, event) } },
    })),
  };
  const test = {
    defaultSnippets: [
      { label: 'Test of a tool call', body: TOOL_TEST },
      { label: 'Test of another event', body: OTHER_TEST },
    ],
    allOf: [SENT_EVENT],
    properties: {
      expect: { minProperties: 1 },
      before: {
        items: {
          defaultSnippets: [{ label: 'Earlier event', body: { event: '${1:PostToolUse}' } }],
          allOf: [SENT_EVENT],
        },
      },
    },
  };
  return mergeDeep(toValidationSchema(testFileShape), {
    title: 'Hookbench hook tests',
    defaultSnippets: [
      { label: 'Hook tests', body: { version: TEST_FORMAT_VERSION, tests: [TOOL_TEST] } },
      { label: 'Table of commands', body: { version: TEST_FORMAT_VERSION, commands: COMMANDS } },
    ],
    if: { not: { required: ['commands'] } },
    then: { required: ['tests'] },
    properties: { commands: { defaultSnippets: [{ body: COMMANDS }] }, tests: { items: test } },
    definitions: {
      event: sent,
      ...Object.fromEntries(
        SYSTEMS.filter((system) => system.getTools(CONTEXT).length > 0).map((system) => [
          `${system.id}-call`,
          createCallSchema(system.getTools(CONTEXT)),
        ]),
      ),
    },
  });
}

function createPayloadSchema(system: HookSystem, { name }: EventInfo): JsonObject {
  const fields = createKeyCompletions(Object.keys(system.createSample(name, null, CONTEXT)));
  const call = getToolCallField(system, name);
  if (call === null) return fields;
  return mergeDeep(fields, { properties: { [call]: { $ref: `#/definitions/${system.id}-call` } } });
}

/** The set of tools is open, so any name is valid, and the known ones are only suggested. */
function createCallSchema(tools: readonly ToolInfo[]): JsonObject {
  const names = {
    enum: tools.map(({ name }) => name),
    enumDescriptions: tools.map(({ summary }) => summary),
  };
  return {
    properties: { name: { anyOf: [names, { type: 'string' }] }, args: { type: 'object' } },
    allOf: tools
      .filter(({ args }) => args?.length)
      .map(({ name, args }) => ({
        if: { properties: { name: { const: name } }, required: ['name'] },
        then: {
          properties: {
            args: createKeyCompletions((args ?? []).map((key) => key.replace('?', ''))),
          },
        },
      })),
  };
}

function createKeyCompletions(keys: readonly string[]): JsonObject {
  return { properties: Object.fromEntries(keys.map((key) => [key, {}])) };
}
