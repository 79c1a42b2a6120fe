import { createQuickFix } from '../../../../check/rules/rule';
import { inWorkspace } from '../subject';
import { droppingRule } from './dropped';

export const syntax = droppingRule(
  {
    name: 'syntax',
    summary: 'Text that is not JSON, or an empty file',
    doc: 'Only the first syntax error is reported, since the rest are mostly its echoes. What comes before it is still checked. `--fix` leaves such a file alone.',
    example: inWorkspace(
      '{\n  "notify": {\n    "Stop": [{ "command": "true" "timeout": 5 }]\n  }\n}\n',
    ),
  },
  ['syntax', 'empty'],
  ({ file, layout }) =>
    ({ kind }) => {
      const edit = { offset: 0, length: file.text.length, content: `{}${layout.eol}` };
      return kind === 'empty' ? [createQuickFix('Write {}', edit)] : [];
    },
);
