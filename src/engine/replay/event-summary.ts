import type { Context } from '../model/context';
import type { EventSummary } from '../model/event';
import type { HookEvent } from '../model/trace';
import { getSystem } from '../systems/registry';
import { truncate } from '../text/format';

const MAX_LINE_LENGTH = 120;

/** The tool and the main argument on one line, with a path in the workspace made relative. */
export function summarizeEvent(
  { system, payload }: HookEvent,
  { workspaces }: Pick<Context, 'workspaces'>,
): EventSummary {
  const { tool = null, detail = '' } = getSystem(system).summarizePayload?.(payload) ?? {};
  const root = workspaces.find(
    (path) => detail.startsWith(path) && /[\\/]/.test(detail.charAt(path.length)),
  );
  return { tool, detail: toOneLine(root ? detail.slice(root.length + 1) : detail) };
}

/** The start of a text, on one line. It is a copy, since a slice would keep all of it in memory. */
export function toOneLine(text: string): string {
  const start = text
    .slice(0, MAX_LINE_LENGTH * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return Buffer.from(truncate(start, MAX_LINE_LENGTH)).toString();
}
