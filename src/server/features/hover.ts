import { getLocation } from 'jsonc-parser';
import type { Hover, MarkupContent, Position } from 'vscode-languageserver';
import {
  formatCount,
  formatDuration,
  formatList,
  formatPath,
  getHandlers,
  getScripts,
  type HandlerRef,
  type Hook,
  type ScriptReference,
  type Span,
  type ToolInfo,
} from '../../engine/index';
import { toOffset, toRange, containsOffset, type HookDocument } from '../document';
import { findSchema } from '../key-schema';
import { formatCode, formatFileLink, joinParagraphs, escapeMarkdown } from '../markdown';
import { isReadableJson, findStringValue } from '../string-value';

const MAX_DESCRIBED_TOOLS = 8;

export function getHover(document: HookDocument, position: Position): Hover | null {
  if (!isReadableJson(document)) return null;
  const offset = toOffset(document, position);
  const found = explainValue(document, offset) ?? explainKey(document, offset);
  return found && { range: toRange(document, found[0]), contents: found[1] };
}

function explainKey(document: HookDocument, offset: number): [Span, MarkupContent] | null {
  const { path, previousNode } = getLocation(document.file.text, offset);
  const markdown = findSchema(document, path)?.markdownDescription;
  const span = previousNode ?? null;
  return markdown && containsOffset(span, offset) ? [span, joinParagraphs(markdown)] : null;
}

function explainValue(document: HookDocument, offset: number): [Span, MarkupContent] | null {
  const string = findStringValue(document, offset);
  if (string?.key === 'matcher' && string.event.hasTool) {
    const description = describeMatcher(document, string.value);
    return description && [string.span, description];
  }
  for (const ref of getHandlers([document.file])) {
    const { commandSpan, timeoutSpan, timeoutMs } = ref.handler;
    if (containsOffset(commandSpan, offset)) return [commandSpan, describeCommand(document, ref)];
    if (containsOffset(timeoutSpan, offset) && timeoutMs !== null) {
      const sentence = `The handler is stopped after **${formatDuration(timeoutMs)}**, and then counts as failed.`;
      return [timeoutSpan, joinParagraphs(sentence)];
    }
  }
  const hook = document.file.hooks.find(({ span }) => containsOffset(span, offset));
  return hook ? [hook.span, describeHook(hook)] : null;
}

function describeCommand({ set }: HookDocument, ref: HandlerRef): MarkupContent {
  const name = (path: string): string => formatCode(formatPath(path, set.context));
  const folder = ref.file.workingDirectory;
  const describeScript = ({ path, exists, interpreter }: ScriptReference): string => {
    const how = interpreter === null ? '' : ` with ${formatCode(interpreter)}`;
    return exists
      ? `Runs ${formatFileLink(name(path), path)}${how}.`
      : `Would run ${name(path)}${how}, which **doesn't exist**.`;
  };
  return joinParagraphs(
    ...getScripts(ref, set.context).map(describeScript),
    folder !== null && `It starts in the folder ${name(folder)}.`,
  );
}

function describeHook({ name, scope, state, stateReason, handlers }: Hook): MarkupContent {
  const events = [...new Set(handlers.map(({ event }) => event))];
  return joinParagraphs(
    `${formatCode(name)}: ${scope} hook, **${state}**`,
    stateReason && escapeMarkdown(stateReason),
    events.length > 0 &&
      `It has ${formatCount(handlers.length, 'handler')}, on ${formatList(events.map(formatCode), 'and')}.`,
  );
}

function describeMatcher({ system, set }: HookDocument, pattern: string): MarkupContent | null {
  const matcher = system.compileMatcher?.(pattern);
  if (!matcher) return null;
  if (matcher.exceededLimit)
    return joinParagraphs(
      `**Too large to check**: it is ${escapeMarkdown(matcher.exceededLimit)}.`,
    );
  if (matcher.error) {
    return joinParagraphs(
      `**Not a valid pattern**, so it matches nothing: ${escapeMarkdown(matcher.error)}`,
    );
  }
  const tools = system.getTools(set.context);
  const selected = tools.filter(({ name }) => matcher.matches(name));
  if (selected.length === tools.length) return joinParagraphs('**Matches every tool.**');
  if (selected.length === 0) return joinParagraphs('**Matches none of the built-in tools.**');
  return joinParagraphs(
    `**Matches ${formatCount(selected.length, 'built-in tool')}:**`,
    selected.length > MAX_DESCRIBED_TOOLS
      ? selected.map(({ name }) => formatCode(name)).join(', ')
      : selected.map(formatToolLine).join('\n'),
  );
}

function formatToolLine({ name, summary, args, isCurrent }: ToolInfo): string {
  const argList = args?.length ? ` (${args.map(formatCode).join(', ')})` : '';
  const caveat = isCurrent ? '' : " *This version doesn't send it by default.*";
  return `- ${formatCode(name)}: ${summary}${argList}.${caveat}`;
}
