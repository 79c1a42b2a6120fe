import {
  summarizeEvent,
  formatCount,
  formatTime,
  type Context,
  type HookEvent,
  type SourcedEvent,
} from '../../engine/index';
import {
  PRE_TOOL_USE,
  type Conversation,
  type TitledConversation,
} from '../../engine/systems/antigravity/index';

interface RowDisplay {
  /** Unique in the view, and the same across refreshes. */
  id: string;
  label: string;
  description: string[];
  tooltip: string[];
  /** A codicon's name, and a theme colour's id. */
  icon: { name: string; color?: string };
}

export type EventRow = RowDisplay & {
  kind: 'event';
  event: HookEvent;
  source: SourcedEvent;
  conversation: Conversation;
};
export type ConversationRow = RowDisplay & {
  kind: 'conversation';
  conversation: TitledConversation;
  isExpanded: boolean;
};

/** One line of the Events view, as plain data. Its `kind` is its `contextValue`. */
export type EventsRow =
  | EventRow
  | ConversationRow
  | (RowDisplay & { kind: 'others' | 'skipped' })
  | (RowDisplay & { kind: 'more'; list: string });

export const OTHERS = 'others';

export function createConversationRow(
  conversation: TitledConversation,
  isExpanded: boolean,
): ConversationRow {
  const { id, title, lastActiveMs, recordings, transcript } = conversation;
  const isRecorded = recordings.length > 0;
  return {
    kind: 'conversation',
    id: `conversation ${id}`,
    label: title ?? `Conversation ${id.slice(0, 8)}`,
    description: [
      formatShortTime(lastActiveMs),
      isRecorded ? formatCount(recordings.length, 'event') : 'transcript',
    ],
    tooltip: [
      title ?? '',
      isRecorded
        ? `${formatCount(recordings.length, 'event')} recorded.${transcript ? ' A replay adds any others from its transcript.' : ''}`
        : 'Its events are rebuilt from its transcript.',
      `${formatTime(lastActiveMs)} · ${id}`,
    ],
    icon: { name: isRecorded ? 'comment-discussion' : 'history' },
    conversation,
    isExpanded,
  };
}

export function createEventRow(
  id: string,
  source: SourcedEvent,
  conversation: Conversation,
  context: Context,
): EventRow {
  const { event, at, rebuilt, incomplete, verdict } = source;
  const { tool, detail } = summarizeEvent(event, context);
  const marks = [
    verdict?.stopped && 'stopped',
    verdict?.isRefused && 'refused',
    incomplete ? 'incomplete' : rebuilt && 'rebuilt',
  ];
  const icon = verdict?.stopped
    ? { name: 'circle-slash', color: 'errorForeground' }
    : incomplete
      ? { name: 'warning' }
      : { name: event.name === PRE_TOOL_USE ? 'shield' : tool === null ? 'circle-small' : 'check' };
  return {
    kind: 'event',
    id,
    label: event.name,
    description: [detail || tool, detail && tool, ...marks].filter(
      (part) => typeof part === 'string' && part !== '',
    ) as string[],
    tooltip: [
      [event.name, tool].filter(Boolean).join(' '),
      detail,
      verdict?.message ?? '',
      incomplete ? 'Incomplete: the transcript truncated its arguments.' : '',
      [at && formatTime(at), rebuilt ? 'rebuilt from the transcript' : 'recorded']
        .filter(Boolean)
        .join(' · '),
    ],
    icon,
    event,
    source,
    conversation,
  };
}

export function createOthersRow(count: number): EventsRow {
  return {
    kind: OTHERS,
    id: OTHERS,
    label: 'Other workspaces',
    description: [formatCount(count, 'conversation')],
    tooltip: [],
    icon: { name: 'folder-library' },
  };
}

export function createSkippedRow(id: string, note: string): EventsRow {
  return {
    kind: 'skipped',
    id,
    label: 'Damaged record',
    description: [note],
    tooltip: [note],
    icon: { name: 'error', color: 'errorForeground' },
  };
}

export function createMoreRow(list: string): EventsRow {
  return {
    kind: 'more',
    id: `${list} more`,
    list,
    label: 'Show older',
    description: [],
    tooltip: [],
    icon: { name: 'ellipsis' },
  };
}

/** The time of day for today, and the date for any other day. */
export function formatShortTime(time: string | number): string {
  const [date = '', clock = ''] = formatTime(time).split(' ');
  return formatTime(Date.now()).startsWith(date) ? clock.slice(0, 5) : date;
}
