// The zod shape of a test file. It imports zod, so it is only ever loaded on demand.
import * as z from 'zod';
import { OUTCOMES } from '../model/trace';
import { TEST_FORMAT_VERSION } from './model';

const fields = z.record(z.string(), z.unknown());
const hookNames = z.array(z.string());

const expectation = z.strictObject({
  outcome: z.enum(OUTCOMES).optional().describe('The verdict of all the hooks together.'),
  reasonContains: z
    .string()
    .optional()
    .describe("Text in the deciding hook's reason, or in the error that blocked the call."),
  args: fields.optional().describe("Some of the tool's arguments, as they are after rewrites."),
  injectedContains: z.string().optional().describe('Text in one of the injected steps.'),
  ran: hookNames.optional().describe('Hooks that must run, whatever their result.'),
  notRan: hookNames.optional().describe('Hooks that must not run.'),
  succeeded: hookNames
    .optional()
    .describe('Hooks that must run with no crash, timeout or invalid reply.'),
});

const test = z.strictObject({
  name: z.string().min(1).describe('What the test proves, such as "refuses a force push".'),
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
  expect: expectation.describe('The checks that must pass. At least one is required.'),
});

export const testFileShape = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(TEST_FORMAT_VERSION).describe('The version of this format.'),
  tests: z.array(test),
});

/** The keys of the file, of a test and of its `expect`, by the length of the path to each. */
export const KEYS_AT_DEPTH: Record<number, string[]> = {
  0: Object.keys(testFileShape.shape),
  2: Object.keys(test.shape),
  3: Object.keys(expectation.shape),
};
