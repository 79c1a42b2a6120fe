import { createExampleFile, createLoadRule, EXAMPLE_PATH } from './load-rule';

export const teamShape = createLoadRule({
  name: 'team-shape',
  summary: 'A missing, repeated or wrongly typed value in team-hooks.json',
  doc: 'Each event holds an array of hooks, and each hook needs a `name` and a `command`.',
  example: { files: { [EXAMPLE_PATH]: createExampleFile({ name: 'note' }) } },
});
