// The source of the JSON Schemas for a project file, which `npm run generate` writes.
import * as z from 'zod';
import { createMeta } from '../../model/schema';
import { getRuleNames } from '../rule-names';
import { PROJECT_FILE_VERSION } from '../../project/parse';

const entry = z
  .strictObject({
    rule: z
      .enum(getRuleNames())
      .meta(createMeta("The rule's name, as it stands beside a finding.")),
    hook: z
      .string()
      .min(1)
      .optional()
      .meta(createMeta('The one hook to ignore the rule for. Without it, every hook.')),
    reason: z.string().optional().meta(createMeta('Why, for whoever reads this file next.')),
  })
  .meta(
    createMeta(
      'Hides the findings of one rule. `hookbench check` still counts them.',
      { label: 'Ignore for one hook', body: { rule: '$1', hook: '$2', reason: '$3' } },
      { label: 'Ignore everywhere', body: { rule: '$1', reason: '$2' } },
    ),
  );

export const projectFile = z
  .strictObject({
    version: z.literal(PROJECT_FILE_VERSION).meta(
      createMeta(`The version of the format, which is ${PROJECT_FILE_VERSION}.`, {
        body: PROJECT_FILE_VERSION,
      }),
    ),
    agy: z
      .string()
      .regex(/^\d+(\.\d+){0,2}$/)
      .optional()
      .meta(
        createMeta(
          'The Antigravity version to check and replay against, as `agy --version` prints it. `--agy` and the setting `hookbench.agyVersion` override it.',
        ),
      ),
    require: z
      .array(z.string().min(1))
      .optional()
      .meta(
        createMeta(
          'The hooks that must be active. One that is missing, disabled or dropped is an error.',
          { body: ['$1'] },
        ),
      ),
    ignore: z
      .array(entry)
      .optional()
      .meta(
        createMeta('The findings to hide, in the editor and on the command line.', { body: [] }),
      ),
  })
  .meta({
    title: 'Hookbench project settings',
    ...createMeta('The settings that the editor and the command line share.', {
      label: 'Project settings',
      body: { version: PROJECT_FILE_VERSION, require: [], ignore: [] },
    }),
  });
