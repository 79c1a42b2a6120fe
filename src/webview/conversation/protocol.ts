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

export interface TimeChart {
  title: string;
  /** `fraction` is a fraction of the longest bar. */
  bars: { label: string; fraction: number; total: string; detail: string }[];
}

export interface SummaryState {
  title: string;
  headline: string;
  /** How the hooks compare with the past, unless the headline says it. */
  comparison: string;
  /** Only `same` is shown in green. */
  result: 'same' | 'acts' | 'partial' | 'changed';
  scope: string;
  /** What the replay did not cover, a sentence each. */
  coverage: string[];
  outcomes: { name: string; count: number; tone: Tone }[];
  lists: RowList[];
  all: RowList;
  charts: TimeChart[];
  notes: string[];
}

export type SummaryRequest =
  | { kind: 'open-trace'; index: number }
  | { kind: 'open-text' }
  | { kind: 'run'; shouldPickEvents: boolean };
