// The schema of hooks.json, from which `npm run generate` writes the files in schemas/.
import * as z from 'zod';
import { createMeta, describeEvent, toAnyCasePattern, type Snippet } from '../../model/schema';
import type { EventInfo } from '../../model/system';
import type { JsonObject } from '../../text/json';
import { DEFAULT_TIMEOUT_SECONDS } from './facts/behaviours';
import { DEFAULT_TOOL } from './facts/tools';
import { EVENT_INFO } from './descriptions';

// An empty command makes Antigravity drop the file. This one is neutral, under sh and cmd.
const NEUTRAL_COMMAND = '${3:exit 0}';
const handlerBody = { command: NEUTRAL_COMMAND };
const groupBody = { matcher: `\${2:${DEFAULT_TOOL}}`, hooks: [handlerBody] };

function createEventBody({ hasTool }: EventInfo): JsonObject[] {
  return [hasTool ? groupBody : handlerBody];
}

/** A plain `required` would refuse `Command`, which Antigravity accepts. */
const needsCommand = {
  if: {
    propertyNames: { not: { pattern: toAnyCasePattern('command') } },
    not: { properties: { type: { const: 'prompt' } }, required: ['type'] },
  },
  then: { required: ['command'] },
};

const handler = z
  .object({
    command: z
      .string()
      .min(1)
      .optional()
      .meta({
        // A handler that has both makes Antigravity drop the file.
        notSuggestedWith: 'prompt',
        ...createMeta(
          'Run by `sh -c` (on Windows, `cmd /c`) **from the folder that holds this file**, with the payload on stdin.',
          { label: 'A shell command', body: NEUTRAL_COMMAND },
        ),
      }),
    timeout: z
      .int32()
      .nullish()
      .meta(
        createMeta(`In whole **seconds**. The default is ${DEFAULT_TIMEOUT_SECONDS}.`, {
          label: String(DEFAULT_TIMEOUT_SECONDS),
          body: `^\${1:${DEFAULT_TIMEOUT_SECONDS}}`,
        }),
      ),
    type: z
      .enum(['command', 'prompt', ''])
      .nullish()
      .meta(
        createMeta('`command` is the default. A `prompt` handler loads, but fails when it fires.', {
          body: 'command',
        }),
      ),
  })
  .meta({
    ...createMeta('A command to run.', { label: 'New handler', body: handlerBody }),
    ...needsCommand,
  });

const group = z
  .object({
    matcher: z
      .string()
      .nullish()
      .meta(
        createMeta(
          'A case-sensitive Go regular expression that must match the **whole** tool name. It never sees arguments. Absent, empty or `*`, it matches every tool.',
          { label: '* (every tool)', body: '${1:*}' },
        ),
      ),
    hooks: z
      .array(handler)
      .nullish()
      .meta(
        createMeta('The handlers to run, one after another, for the tools that match.', {
          label: 'One handler',
          body: [handlerBody],
        }),
      ),
  })
  .nullable()
  .meta(createMeta('Handlers for some tools.', { label: 'New group', body: groupBody }));

const events = EVENT_INFO.map((event) => {
  const snippet = {
    label: event.hasTool ? 'One group' : 'One handler',
    body: createEventBody(event),
  };
  const list = z.array(event.hasTool ? group : handler).nullish();
  return [event.name, list.meta(createMeta(describeEvent(event), snippet))] as const;
});

function createHookSnippets(wrap: (hook: JsonObject) => JsonObject): Snippet[] {
  return EVENT_INFO.map((event) => ({
    label: `Hook on ${event.name}`,
    body: wrap({ [event.name]: createEventBody(event) }),
  }));
}

const hook = z
  .object({
    enabled: z
      .boolean()
      .nullish()
      .meta(
        createMeta(
          '`false` disables this hook, along with a global hook of the same name. The default is `true`.',
          { label: 'true', body: '^${1:true}' },
          { body: false },
        ),
      ),
    ...Object.fromEntries(events),
  })
  .nullable()
  .meta(
    createMeta(
      'A named hook. Hooks run in the order of their names, not in the order of the file.',
      ...createHookSnippets((body) => body),
    ),
  );

export const hooksFile = z
  .object({})
  .catchall(hook)
  .nullable()
  .meta({
    title: 'Antigravity hooks',
    ...createMeta(
      'Every top-level key names a hook. Any other key, `$schema` included, makes Antigravity drop the whole file.',
      ...createHookSnippets((body) => ({ '${1:my-hook}': body })),
    ),
  });
