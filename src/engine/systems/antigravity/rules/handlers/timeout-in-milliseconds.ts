import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { formatDuration } from '../../../../text/format';
import { createExample, type HookRule } from '../rule';

const SUSPECT_SECONDS = 1000;

export const timeoutInMilliseconds: HookRule = {
  name: 'timeout-in-milliseconds',
  summary: 'A timeout of 1000 or more',
  doc: 'Gemini CLI counts in milliseconds, and Antigravity in seconds. The quick fix divides by 1000.',
  example: createExample({ notify: { Stop: [{ command: 'true', timeout: 10000 }] } }),
  *check({ handlers }) {
    for (const { timeoutMs, timeoutSpan } of handlers) {
      const written = timeoutMs / 1000;
      if (!timeoutSpan || written < SUSPECT_SECONDS || written >= 2 ** 31) continue;
      const seconds = String(Math.ceil(written / 1000));
      yield {
        severity: 'warning',
        effect: 'risk',
        message: `The timeout ${written} is in seconds, not milliseconds. If the command hangs, the agent waits ${formatDuration(timeoutMs)}.`,
        suggestion: `If you meant ${written} milliseconds, use ${seconds}.`,
        span: timeoutSpan,
        fixes: [createQuickFix(`Change to ${seconds}`, replaceWith(timeoutSpan, seconds))],
      };
    }
  },
};
