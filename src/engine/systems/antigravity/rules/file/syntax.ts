import { createQuickFix } from '../../../../check/rules/rule';
import { isBlank } from '../../loading/load-errors';
import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

export const syntax = createLoadRule(
  {
    name: 'syntax',
    summary: 'Text that is not JSON, or an empty file',
    doc: 'Only the first syntax error is reported, since most later ones are caused by it. What comes before it is still checked. `--fix` leaves such a file alone.',
    example: createExample(
      '{\n  "notify": {\n    "Stop": [{ "command": "true" "timeout": 5 }]\n  }\n}\n',
    ),
  },
  ({ file, layout }) =>
    () => {
      const edit = { offset: 0, length: file.text.length, content: `{}${layout.eol}` };
      return isBlank(file.text) ? [createQuickFix('Write {}', edit)] : [];
    },
);
