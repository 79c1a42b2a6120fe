import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

const SECONDS_PER_UNIT: Record<string, number> = { '': 1, s: 1, ms: 0.001, m: 60 };

export const timeoutValue = createLoadRule(
  {
    name: 'timeout-value',
    summary: 'A timeout that is not written as a whole number',
    doc: 'Antigravity rejects `1.5`, `"5"`, and even `5.0`. The quick fix rounds up to whole seconds.',
    example: createExample({ notify: { Stop: [{ command: 'true', timeout: '5' }] } }),
  },
  () =>
    ({ node }) => {
      const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?(ms|s|m)?$/.exec(String(node?.value)) ?? [];
      const exact = Number(amount) * (SECONDS_PER_UNIT[unit] ?? 1);
      const seconds = Math.ceil(exact);
      if (!node || !(seconds < 2 ** 31)) return [];
      const title = seconds === exact ? `Change to ${seconds}` : `Round up to ${seconds}`;
      return [createQuickFix(title, replaceWith(node, String(seconds)))];
    },
);
