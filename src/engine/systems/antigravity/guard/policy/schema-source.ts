// The source of the JSON Schemas for a guard's policy, which `npm run generate` writes.
import * as z from 'zod';
import { POLICY_VERSION } from '../../../../../runtime/guard/formats';
import { PRESETS } from '../../../../../runtime/guard/model';
import { FILE_ACCESSES, POLICY_DECISIONS } from '../../../../../runtime/guard/policy';
import { PRESET_RULES } from '../../../../../runtime/guard/rules';
import { createMeta } from '../../../../model/schema';

const text = z.string().regex(/\S/);
const decision = z
  .enum(POLICY_DECISIONS)
  .meta(createMeta('What the guard does when this is the first rule that matches.'));
const reason = z
  .string()
  .optional()
  .meta(createMeta('What the model or the user is told. Name a safe way to do the job.'));

const commandRule = z
  .strictObject({
    match: text.meta(
      createMeta(
        'A program, then words that must all be among its arguments, in any order. A word may have `*` and `?`, or alternatives joined by `|`.\n\nAn `allow` rule must also account for every operand: `git push origin scratch/*` does not excuse `git push -f origin scratch/x main`. Add `*` to cover any operand.',
      ),
    ),
    decision,
    reason,
  })
  .meta(
    createMeta(
      'A rule about one simple command.',
      {
        label: 'Deny a command',
        body: { match: '${1:npm publish}', decision: 'deny', reason: '$2' },
      },
      { label: 'Ask about a command', body: { match: '${1:git push}', decision: 'ask' } },
      {
        label: 'Make an exception',
        body: { match: '${1:git push origin scratch/*}', decision: 'allow' },
      },
    ),
  );

const fileRule = z
  .strictObject({
    match: text.meta(
      createMeta(
        'A glob. A name with no slash matches in any folder, and another relative pattern starts from the workspace. `/` and `~/` start an absolute one. A folder covers what is in it.',
      ),
    ),
    on: z
      .enum(FILE_ACCESSES)
      .optional()
      .meta(
        createMeta(
          '`read` or `write`. Without it, the rule covers both.',
          ...FILE_ACCESSES.map((body) => ({ label: body, body })),
        ),
      ),
    decision,
    reason,
  })
  .meta(
    createMeta(
      'A rule about files, whichever tool or command reaches them.',
      {
        label: 'Ask before a write',
        body: { match: '${1:migrations/**}', on: 'write', decision: 'ask' },
      },
      { label: 'Deny any use', body: { match: '${1:private/**}', decision: 'deny', reason: '$2' } },
      { label: 'Make an exception', body: { match: '${1:.env.test}', decision: 'allow' } },
    ),
  );

function createList(item: z.ZodType, markdown: string): z.ZodType {
  return z
    .array(item)
    .optional()
    .meta(createMeta(markdown, { body: [] }));
}

export const policyFile = z
  .strictObject({
    version: z.literal(POLICY_VERSION).meta(
      createMeta(`The version of the format, which is ${POLICY_VERSION}.`, {
        body: POLICY_VERSION,
      }),
    ),
    presets: createList(
      z.enum(PRESETS),
      'The sets of built-in rules to use. Without this key, all four.',
    ),
    off: createList(
      z.enum(PRESET_RULES.map(({ id }) => id)),
      "The preset rules to turn off, by id. Each refusal ends with its rule's id.",
    ),
    commands: createList(
      commandRule,
      'Your rules about commands. For each simple command the first that matches wins, and then the presets. Over a whole line, the strictest result holds.',
    ),
    files: createList(
      fileRule,
      'Your rules about files. The first that matches wins, and then the presets.',
    ),
    runners: createList(
      text,
      'More programs that run the rest of their line, such as `with-secrets --`. The guard then checks the command that they run.',
    ),
  })
  .meta({
    title: "Hookbench guard's policy",
    ...createMeta('What the guard denies, asks about and lets pass.', {
      label: 'Policy',
      body: { version: POLICY_VERSION, presets: [...PRESETS], off: [], commands: [], files: [] },
    }),
  });
