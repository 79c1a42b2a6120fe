// The messages between the extension and the conversation summary's page.
import type { Tone } from '../../engine/index';

export interface RowView {
  index: number;
  outcome: string;
  tone: Tone;
  name: string;
  detail: string;
  reason: string;
  hasTrace: boolean;
}

export interface RowList {
  title: string;
  explanation: string;
  tone: Tone;
  rows: RowView[];
  /** More than there are rows, when the list was cut short. */
  total: number;
}

export interface SummaryState {
  title: string;
  headline: string;
  /** Only `same` is shown in green: every call was compared, and none differs. */
  result: 'same' | 'partial' | 'changed';
  scope: string;
  /** What the replay did not cover, a sentence each. */
  coverage: string[];
  outcomes: { name: string; count: number; tone: Tone }[];
  lists: RowList[];
  all: RowList;
  /** `fraction` is a fraction of the slowest hook's time. */
  times: { hook: string; fraction: number; total: string; detail: string }[];
  notes: string[];
}

export type SummaryRequest =
  | { kind: 'open-trace'; index: number }
  | { kind: 'open-text' }
  | { kind: 'run'; shouldPickEvents: boolean };
