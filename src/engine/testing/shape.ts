// The zod shape of a test file. It imports zod, so it is only ever loaded on demand.
import * as z from 'zod';
import { OUTCOMES } from '../model/trace';
import { COMMAND_OUTCOMES } from './command-table';
import { TEST_FORMAT_VERSION } from './model';

const fields = z.record(z.string(), z.unknown());
const hookNames = z.array(z.string());

const outcome = z.enum(OUTCOMES);

const expectation = z.strictObject({
  outcome: z
    .union([outcome, z.array(outcome).min(1)])
    .optional()
    .describe('The verdict of all the hooks together. A list means any of them.'),
  reasonContains: z
    .string()
    .optional()
    .describe("Text in the deciding hook's reason, or in the error that blocked the call."),
  args: fields.optional().describe("Some of the tool's arguments, as they are after rewrites."),
  injectedContains: z.string().optional().describe('Text in one of the injected steps.'),
  stderrContains: z
    .string()
    .optional()
    .describe(
      'Text that a hook writes to stderr. If "ran" or "succeeded" names hooks, it must be one of them.',
    ),
  ran: hookNames.optional().describe('Hooks that must run, whatever their result.'),
  notRan: hookNames.optional().describe('Hooks that must not run.'),
  succeeded: hookNames
    .optional()
    .describe('Hooks that must run with no crash, timeout or invalid reply.'),
});

const event = z.strictObject({
  event: z.string().describe('The event to send.'),
  system: z
    .string()
    .optional()
    .describe(
      'The hook system that the event belongs to. Without it, the first system that has the event is used.',
    ),
  payload: fields
    .optional()
    .describe(
      'Merged over the sample for the event and tool. ${workspace} stands for the workspace root, and ${home} for the home folder.',
    ),
});

const test = z.strictObject({
  name: z.string().min(1).describe('What the test proves, such as "refuses a force push".'),
  before: z
    .array(event)
    .optional()
    .describe('Events that run first, in order, with the same scratch folder.'),
  ...event.shape,
  expect: expectation.describe('The checks that must pass. At least one is required.'),
});

const commands = z.strictObject(
  Object.fromEntries(
    COMMAND_OUTCOMES.map((name) => [
      name,
      z
        .array(z.string().regex(/\S/))
        .optional()
        .describe(`Commands whose outcome must be "${name}".`),
    ]),
  ),
);

export const testFileShape = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(TEST_FORMAT_VERSION).describe('The version of this format.'),
  commands: commands
    .optional()
    .describe('Shell commands, by their expected outcome. Each is one test. They are never run.'),
  tests: z.array(test).optional(),
});

/** The keys of each object, by the last key on the path to it. */
export const KNOWN_KEYS: Record<string, string[]> = {
  '': Object.keys(testFileShape.shape),
  commands: Object.keys(commands.shape),
  tests: Object.keys(test.shape),
  before: Object.keys(event.shape),
  expect: Object.keys(expectation.shape),
};
