import type { Rule } from '../../../check/rules/rule';
import type { GoldengooseFile } from '../model';
import { createExampleFile, EXAMPLE_HOOK, EXAMPLE_PATH } from './load-rule';

export const teamOtherFile: Rule<GoldengooseFile> = {
  name: 'team-other-file',
  summary: 'A valid team-hooks.json that is dropped because the other one has an error',
  doc: 'The user’s file and the project’s are loaded together, and an error in either drops both (inferred).',
  example: {
    files: {
      [EXAMPLE_PATH]: createExampleFile(EXAMPLE_HOOK),
      [`~/${EXAMPLE_PATH}`]: { version: 2 },
    },
  },
  *check({ failure }) {
    if (failure?.rule === this.name) yield failure;
  },
};
