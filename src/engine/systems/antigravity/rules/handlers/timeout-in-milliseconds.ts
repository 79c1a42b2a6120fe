import { AGENTS } from '../../../../agents/agents';
import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { formatDuration } from '../../../../text/format';
import { findBridgedHandler } from '../../bridges/bridged-handler';
import { describeWhereToEdit } from '../../bridges/origin';
import { describeSuspectTimeout } from '../../bridges/source-handler';
import { createExample, type HookRule } from '../rule';

const SUSPECT_SECONDS = 1000;

export const timeoutInMilliseconds: HookRule = {
  name: 'timeout-in-milliseconds',
  summary: 'A timeout of 1000 or more',
  doc: 'Gemini CLI counts in milliseconds, and Antigravity in seconds. The quick fix divides by 1000. For an imported hook, the timeout in its source is judged.',
  example: createExample({ notify: { Stop: [{ command: 'true', timeout: 10000 }] } }),
  *check({ handlers, file, context }) {
    for (const handler of handlers) {
      const { timeoutMs, timeoutSpan } = handler;
      const { record, sourceHandler } = findBridgedHandler(file, handler.command) ?? {};
      if (record && sourceHandler) {
        // The number in hooks.json is the import's, so the one in the source is judged.
        const message = describeSuspectTimeout(sourceHandler, AGENTS[record.agent]);
        if (message === null) continue;
        const suggestion = describeWhereToEdit({ file, handler }, context);
        yield {
          severity: 'warning',
          effect: 'risk',
          message,
          suggestion,
          span: timeoutSpan ?? handler.span,
        };
        continue;
      }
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
