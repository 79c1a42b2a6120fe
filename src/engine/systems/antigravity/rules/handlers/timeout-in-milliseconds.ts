import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { formatDuration } from '../../../../text/format';
import { inWorkspace, type HookRule } from '../subject';

const SUSPECT_SECONDS = 1000;

export const timeoutInMilliseconds: HookRule = {
  name: 'timeout-in-milliseconds',
  summary: 'A timeout of 1000 or more',
  doc: 'Gemini CLI counts in milliseconds, and Antigravity in seconds. The quick fix divides by 1000.',
  example: inWorkspace({ notify: { Stop: [{ command: 'true', timeout: 10000 }] } }),
  *check({ handlers }) {
    for (const { timeoutMs, timeoutSpan } of handlers) {
      const written = timeoutMs / 1000;
      if (!timeoutSpan || written < SUSPECT_SECONDS || written >= 2 ** 31) continue;
      const meant = String(Math.ceil(written / 1000));
      yield {
        severity: 'warning',
        effect: 'risk',
        message: `The timeout ${written} is in seconds, not milliseconds. If the command hangs, the agent waits ${formatDuration(timeoutMs)}.`,
        suggestion: `If you meant ${written} milliseconds, use ${meant}.`,
        span: timeoutSpan,
        fixes: [createQuickFix(`Change to ${meant}`, replaceWith(timeoutSpan, meant))],
      };
    }
  },
};
