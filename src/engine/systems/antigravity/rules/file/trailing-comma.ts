import { replaceWith } from '../../../../check/rules/rule';
import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

export const trailingComma = createLoadRule(
  {
    name: 'trailing-comma',
    summary: 'A comma before `}` or `]`',
    doc: 'The file is strict JSON. `--fix` removes the comma.',
    example: createExample('{\n  "notify": { "Stop": [{ "command": "true" }] },\n}\n'),
  },
  () =>
    ({ span }) => [
      { title: 'Remove the trailing comma', isSafe: true, edits: [replaceWith(span, '')] },
    ],
);
