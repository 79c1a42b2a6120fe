import type { Note, StepStatus, Tone } from '../../engine/index';

/** A text that may have been cut short for the page. */
export interface Excerpt {
  title: string;
  text: string;
  /** The size of the whole, in words, when this is only its start. */
  fullSize: string | null;
}

export interface StepView {
  hook: string;
  command: string;
  file: string;
  folder: string | null;
  status: StepStatus;
  /** The outcome that it asked for, if that affects the verdict. */
  reply: { outcome: string; icon: string } | null;
  tone: Tone;
  isExpanded: boolean;
  exitCode: number | null;
  duration: string | null;
  /** Its part of the timeline, as fractions of the whole. */
  bar: { start: number; length: number } | null;
  interpretation: string | null;
  excerpts: Excerpt[];
  /** The interpretation is shown before this excerpt, as the model's messages follow from it. */
  interpretationIndex: number;
  notes: Note[];
}

export interface DiffPart {
  text: string;
  isChanged: boolean;
}

/** A side is null where the argument is absent. */
export interface Rewrite {
  name: string;
  before: DiffPart[] | null;
  after: DiffPart[] | null;
}

export interface TraceView {
  outcome: string | null;
  headline: string;
  icon: string;
  tone: Tone;
  summary: string;
  reason: string | null;
  /** The tool call's arguments as they arrived, each on one line. */
  args: { name: string; value: string }[];
  duration: string | null;
  rewrites: Rewrite[];
  injected: string[];
  notes: Note[];
  steps: StepView[];
}

export interface PanelState {
  /** Changes with each run or new payload. Within one, what the user types is left alone. */
  serial: number;
  event: string;
  tool: string | null;
  system: string | null;
  /** What the run is narrowed to, if anything. */
  only: string | null;
  phase: 'draft' | 'running' | 'stopped' | 'done';
  /** What is running, or why the run stopped. */
  status: string;
  payload: string;
  payloadError: string | null;
  trace: TraceView | null;
  actions: { title: string; icon: string }[];
}

export type PanelRequest =
  | { kind: 'run'; payload: string; allHooks: boolean }
  | { kind: 'cancel' }
  | { kind: 'open-text' }
  | { kind: 'action'; index: number }
  | { kind: 'reveal'; step: number }
  | { kind: 'open-excerpt'; step: number; excerpt: number };

export type Send = (request: PanelRequest) => void;
