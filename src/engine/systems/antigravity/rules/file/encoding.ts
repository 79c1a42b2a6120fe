import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

export const encoding = createLoadRule(
  {
    name: 'encoding',
    summary: 'UTF-16, or a byte order mark on an older version',
    doc: "Windows PowerShell's `>` writes UTF-16. A UTF-8 byte order mark drops the file only before 1.5.8, or 1.3.1 for a plugin, so it is reported only under such an `--agy`. `--fix` removes the mark; converting UTF-16 is a quick fix.",
    example: {
      ...createExample('\uFEFF{ "notify": { "Stop": [{ "command": "true" }] } }\n'),
      agyVersion: '1.5.7',
    },
  },
  ({ file: { path, text, isUtf16 } }) =>
    () => {
      if (text.includes('\0')) return [];
      const title = isUtf16 ? 'Save as UTF-8' : 'Remove the byte order mark';
      return [{ title, isSafe: !isUtf16, edits: [], actions: [{ kind: 'save-as-utf8', path }] }];
    },
);
