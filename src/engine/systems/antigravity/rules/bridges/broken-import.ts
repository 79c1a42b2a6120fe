import type { Context } from '../../../../model/context';
import type { PartialFinding } from '../../../../model/finding';
import { formatDuration, quote } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { findBridgedHandler, type BridgedHandler } from '../../bridges/bridged-handler';
import { describeWhereToEdit } from '../../bridges/origin';
import type { AgyFile, AgyHandler } from '../../model';
import { describeFailure } from '../handlers/consequence';
import type { HookRule } from '../rule';

export const brokenImport: HookRule = {
  name: 'broken-import',
  summary: 'An imported hook with a missing definition, or too short a timeout',
  doc: "An [imported](../import.md) hook needs its entry in the bridge's `sources` folder, and a timeout longer than the one that the bridge enforces. Its original command is checked by the rules about commands, in the folder and environment that the bridge gives it.",
  example: {
    files: {
      '.agents/hookbench-bridge/run.mjs': '',
      '.agents/hooks.json': {
        'claude-01-gate': { Stop: [{ command: 'node hookbench-bridge/run.mjs claude gate' }] },
      },
    },
  },
  *check({ entry, file, context }) {
    if (file.workingDirectory === null) return;
    for (const handler of entry.events.flatMap(({ handlers }) => handlers)) {
      const bridged = findBridgedHandler(file, handler.command);
      if (bridged) yield* checkBridgedHandler(handler, bridged, file, context);
    }
  },
};

function* checkBridgedHandler(
  handler: AgyHandler,
  { recordPath: path, id, record, sourceHandler }: BridgedHandler,
  file: AgyFile,
  context: Context,
): Generator<PartialFinding> {
  const span = handler.commandSpan ?? handler.span;
  const consequence = describeFailure(handler, context);
  if (!record || !sourceHandler) {
    const cause = record ? `has no handler ${quote(id)}` : 'is missing or damaged';
    const message = `${formatPath(path, context)} ${cause}. ${consequence}`;
    const suggestion = 'Restore that file, or import the hooks again.';
    yield { severity: 'error', effect: 'fails', message, suggestion, span };
    return;
  }
  if (handler.timeoutMs <= sourceHandler.timeoutMs) {
    const message = `This timeout must be longer than the imported script's, ${formatDuration(sourceHandler.timeoutMs)}. If the script hangs, Antigravity will stop the bridge first. ${consequence}`;
    const suggestion = describeWhereToEdit({ file, handler }, context);
    yield {
      severity: 'warning',
      effect: 'risk',
      message,
      suggestion,
      span: handler.timeoutSpan ?? span,
    };
  }
}
