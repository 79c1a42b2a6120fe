// The messages between the extension and the replay panel's page.
import type { Note, StepStatus, Tone } from '../../engine/index';

/** A text that may have been truncated for the page. */
export interface Excerpt {
  title: string;
  text: string;
  /** The size of the full text, such as "3 MB". Null unless it was truncated. */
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
  /** Changes with each run or new payload. Until it does, a redraw keeps what the user typed. */
  serial: number;
  event: string;
  tool: string | null;
  /** The title of the event's system. */
  system: string;
  /** Describes the hooks that the run is limited to, if any. */
  target: string | null;
  phase: 'editing' | 'running' | 'stopped' | 'done';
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
