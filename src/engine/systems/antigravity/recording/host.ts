import type { Capture, PayloadFacts } from '../../../model/capture';
import type { Context } from '../../../model/context';
import type { HookEvent } from '../../../model/trace';
import { truncate } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { DEFAULT_SYSTEM, getSystem } from '../../registry';

const HEADLINE_LENGTH = 120;

/** The default system is the one whose events are recorded. */
export function capture(): Capture {
  if (!DEFAULT_SYSTEM.capture) throw new Error(`${DEFAULT_SYSTEM.title} can't be recorded`);
  return DEFAULT_SYSTEM.capture;
}

/** The one event that a conversation's replay runs unless asked, since its hooks only judge. */
export function gateEvent(): string {
  return capture().callEvents.before;
}

export function isTranscriptRow(record: JsonObject): boolean {
  return capture().transcripts.isRow(record);
}

export function summarizeEvent(
  { system, payload }: HookEvent,
  { workspaces }: Pick<Context, 'workspaces'>,
): Pick<PayloadFacts, 'tool' | 'detail'> {
  const { tool = null, detail = '' } = getSystem(system).capture?.describe(payload) ?? {};
  const root = workspaces.find(
    (path) => detail.startsWith(path) && /[\\/]/.test(detail.charAt(path.length)),
  );
  return { tool, detail: headline(root ? detail.slice(root.length + 1) : detail) };
}

/** The start of a text, on one line. It is a copy, since a slice would keep all of it in memory. */
export function headline(text: string): string {
  const start = text
    .slice(0, HEADLINE_LENGTH * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return Buffer.from(truncate(start, HEADLINE_LENGTH)).toString();
}
