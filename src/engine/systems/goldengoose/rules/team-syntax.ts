import { createLoadRule, EXAMPLE_PATH } from './load-rule';

export const teamSyntax = createLoadRule({
  name: 'team-syntax',
  summary: 'A team-hooks.json that is not strict JSON',
  doc: 'Invalid JSON is an error. A comment, a trailing comma or a byte order mark is a warning, because it is only inferred that goldengoose rejects them.',
  example: { files: { [EXAMPLE_PATH]: '{ "version": 1, "hooks": {}, }\n' } },
});
