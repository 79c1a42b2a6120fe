import type { SourceHandler } from '../../../../../runtime/bridge/formats';
import {
  AGENTS,
  getCanonicalEvent,
  getToolKinds,
  isToolEvent,
  testMatcher,
  type Agent,
} from '../../../../agents/agents';
import type { PartialFinding } from '../../../../model/finding';
import { formatDuration, formatList, quote } from '../../../../text/format';
import type { Span } from '../../../../text/span';
import { findBridgedHandler } from '../../bridges/bridged-handler';
import { describeWhereToEdit, getReimportOffer } from '../../bridges/origin';
import { getHookTimeoutSeconds } from '../../bridges/source-handler';
import { getToolsByKind, NEAREST_EVENTS } from '../../facts/other-agents';
import { selectsEveryTool } from '../../matcher';
import type { AgyHandler } from '../../model';
import { getSelectedTools } from '../matchers/parsed-matcher';
import type { HookRule } from '../rule';
import { createImportExample } from './example';
import { createImportFix } from './import-fix';

/** A call of the bridge, then words that aren't a redirection or another command. */
const EXTRA_ARGUMENTS = /^(node \S*hookbench-bridge\/run\.mjs \S+ [\w-]+) +(?!\d?[<>])[^\s|&;#]/;

export const editedImport: HookRule = {
  name: 'edited-import',
  summary: "An edit to an imported hook that doesn't reach its script",
  doc: 'The bridge takes the timeout, matcher, event and arguments from the [imported](../import.md#change-an-imported-hook) handler, so a longer timeout or a wider matcher in `hooks.json` does nothing. A narrower matcher works until the next import, and is left alone.',
  example: createImportExample({ hook: { timeout: 60 } }),
  *check({ handlers, file, context }) {
    if (file.workingDirectory === null) return;
    for (const handler of handlers) {
      const command = EXTRA_ARGUMENTS.exec(handler.command)?.[1] ?? handler.command;
      const { record, sourceHandler } = findBridgedHandler(file, command) ?? {};
      if (!record || !sourceHandler) continue;
      const report = ([message, span]: IgnoredEdit): PartialFinding => {
        const offer = getReimportOffer({ file, handler }, context);
        return {
          severity: 'warning',
          effect: 'risk',
          message,
          suggestion: describeWhereToEdit({ file, handler: { ...handler, command } }, context),
          span: span ?? handler.span,
          fixes: offer ? [createImportFix('Import again, to undo this edit', offer)] : [],
        };
      };
      if (command !== handler.command) {
        yield report([
          "The added arguments go to the bridge, which ignores them. The imported script doesn't get them.",
          handler.commandSpan,
        ]);
      }
      yield* [...findIgnoredEdits(handler, sourceHandler, AGENTS[record.agent])].map(report);
    }
  },
};

type IgnoredEdit = [message: string, span: Span | null];

function* findIgnoredEdits(
  handler: AgyHandler,
  sourceHandler: SourceHandler,
  agent: Agent,
): Generator<IgnoredEdit> {
  const canonicalEvent = getCanonicalEvent(agent, sourceHandler.event);
  if (canonicalEvent === null) return;
  const { timeoutMs, timeoutSpan } = handler;
  // One that is too short makes the hook fail, which broken-import reports.
  if (
    timeoutSpan &&
    timeoutMs > sourceHandler.timeoutMs &&
    timeoutMs !== getHookTimeoutSeconds(sourceHandler) * 1000
  ) {
    yield [
      `This timeout has no effect on the imported script. The bridge still stops it after ${formatDuration(sourceHandler.timeoutMs)}.`,
      timeoutSpan,
    ];
  }
  if (NEAREST_EVENTS[canonicalEvent] !== handler.event) {
    return yield [
      `This hook was imported for ${NEAREST_EVENTS[canonicalEvent]}. Under ${handler.event}, the bridge still treats it as ${sourceHandler.event}.`,
      handler.commandSpan,
    ];
  }
  const skipped = findSkippedTools(handler, sourceHandler, agent);
  if (skipped.length > 0) {
    const names = skipped.length > 3 ? [...skipped.slice(0, 2), 'other tools'] : skipped;
    yield [
      `This matcher is wider than the imported one, ${quote(sourceHandler.matcher ?? '')}. The bridge still skips the script for ${formatList(names, 'and')}.`,
      handler.matcherSpan,
    ];
  }
}

function findSkippedTools(
  handler: AgyHandler,
  { matcher, event }: SourceHandler,
  agent: Agent,
): string[] {
  if (!matcher || !isToolEvent(getCanonicalEvent(agent, event))) return [];
  try {
    const isSelected = (name: string): boolean => testMatcher(matcher, name, agent);
    // The import gives "*" to a matcher that selects any name at all.
    if (isSelected('Zq_0')) return [];
    const passed = getToolsByKind(getToolKinds(agent, isSelected));
    return getSelectedTools(selectsEveryTool(handler.matcher) ? '.*' : (handler.matcher ?? ''))
      .map(({ name }) => name)
      .filter((name) => !name.includes('mcp') && !passed.includes(name) && !isSelected(name));
  } catch (error) {
    if (error instanceof SyntaxError) return [];
    throw error;
  }
}
