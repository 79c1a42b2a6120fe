import { createExampleFile, createLoadRule, EXAMPLE_HOOK, EXAMPLE_PATH } from './load-rule';

export const teamUnknownKey = createLoadRule({
  name: 'team-unknown-key',
  summary: 'An unknown key or event in team-hooks.json',
  doc: 'An unknown key at any level makes goldengoose drop the file (inferred), so there is no `enabled` and no `$schema`.',
  example: { files: { [EXAMPLE_PATH]: createExampleFile({ ...EXAMPLE_HOOK, enabled: false }) } },
});
