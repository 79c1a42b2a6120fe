// The source of the JSON Schemas for team-hooks.json, which `npm run generate` writes.
import * as z from 'zod';
import { createMeta, describeEvent } from '../../model/schema';
import { EVENTS, FORMAT_VERSION, INFERRED, PRE_ADD_EVENT, TIMEOUT_MS } from './facts';

const { min, max, default: defaultMs } = TIMEOUT_MS;
// An empty name or command makes goldengoose drop the file.
const hookBody = { name: '${1:my-hook}', command: '${2:echo {}}' };

const hook = z
  .strictObject({
    name: z
      .string()
      .min(1)
      .meta(
        createMeta(
          "A project's hook overrides the user's hook with the same event and name. Letter case is ignored, and `-`, `_` and spaces count as the same (inferred).",
          { label: 'A name', body: hookBody.name },
        ),
      ),
    command: z
      .string()
      .min(1)
      .meta(
        createMeta(
          "Run **from the project's root**, with the payload on stdin. It must print a JSON object, at least `{}` (inferred).",
          { label: 'A shell command', body: hookBody.command },
        ),
      ),
    timeout_ms: z
      .int()
      .min(min)
      .max(max)
      .optional()
      .meta(
        createMeta(
          `In **milliseconds**, from ${min} to ${max}. The default is ${defaultMs}. ${INFERRED}`,
          { label: String(defaultMs), body: `^\${1:${defaultMs}}` },
        ),
      ),
  })
  .meta(
    createMeta('A command to run. The hooks of one event run at the same time.', {
      label: 'New hook',
      body: hookBody,
    }),
  );

const events = EVENTS.map((event) => {
  const meta = createMeta(describeEvent(event), { label: 'One hook', body: [hookBody] });
  return [event.name, z.array(hook).optional().meta(meta)] as const;
});

export const teamHooksFile = z
  .strictObject({
    version: z.literal(FORMAT_VERSION).meta(
      createMeta(`The version of the format, which is ${FORMAT_VERSION}.`, {
        body: FORMAT_VERSION,
      }),
    ),
    hooks: z
      .strictObject(Object.fromEntries(events))
      .optional()
      .meta(createMeta('The hooks of each team event.', { label: 'No hooks yet', body: {} })),
  })
  .meta({
    title: 'goldengoose Team Hooks',
    ...createMeta(
      `An unknown key at any level, \`$schema\` included, makes goldengoose drop the whole file. ${INFERRED}`,
      {
        label: 'Team hooks',
        body: { version: FORMAT_VERSION, hooks: { [PRE_ADD_EVENT]: [hookBody] } },
      },
    ),
  });
