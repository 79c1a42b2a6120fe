import { createExampleFile, createLoadRule, EXAMPLE_HOOK, EXAMPLE_PATH } from './load-rule';

export const teamName = createLoadRule({
  name: 'team-name',
  summary: 'An invalid or repeated name in team-hooks.json',
  doc: 'A name is trimmed and lower-cased, and each run of `-`, `_` or spaces becomes `_`. Other punctuation, or two equal names in one event, makes goldengoose drop the file (inferred).',
  example: {
    files: { [EXAMPLE_PATH]: createExampleFile(EXAMPLE_HOOK, { ...EXAMPLE_HOOK, name: 'Note' }) },
  },
});
