import { createLoadRule, EXAMPLE_PATH } from './load-rule';

export const teamVersion = createLoadRule({
  name: 'team-version',
  summary: 'A team-hooks.json whose version is not 1',
  doc: 'The format has only one version.',
  example: { files: { [EXAMPLE_PATH]: { version: 2, hooks: {} } } },
});
