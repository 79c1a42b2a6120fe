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
  differs: boolean;
  scope: string;
  outcomes: { name: string; times: number; tone: Tone }[];
  lists: RowList[];
  all: RowList;
  /** `share` is a fraction of the slowest hook's time. */
  times: { hook: string; share: number; total: string; detail: string }[];
  notes: string[];
}

export type SummaryRequest =
  | { kind: 'open-trace'; index: number }
  | { kind: 'open-text' }
  | { kind: 'run'; asksForEvents: boolean };
