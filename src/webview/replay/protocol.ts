// The messages between the extension and the replay panel's page.
import type {
  JsonObject,
  LocationLink,
  Note,
  SourceLocation,
  StepStatus,
  Tone,
  ValueType,
} from '../../engine/index';
import type { PolicyDecision } from '../../engine/systems/antigravity/index';

export interface LinkedText {
  text: string;
  links: LocationLink[];
}

/** A text that may have been truncated for the page. */
export interface Excerpt extends LinkedText {
  title: string;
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
  /** The path of the first script that it runs. */
  script: string | null;
  /** The path of a guard's policy. Its script is generated, so this is the file to open. */
  policy: string | null;
  /** What debugging it would do. Null if it didn't run. */
  debugging: 'breakpoints' | 'trace' | null;
  hasCommandLine: boolean;
}

/** One line on why the verdict is what it is. */
export interface CauseView {
  /** Null if the summary names the only hook that it can be. */
  hook: string | null;
  text: string;
  place: { label: string; location: SourceLocation } | null;
}

/** A handler of a replay that has no trace, as it is still running or was cancelled. */
export interface RunningStep {
  hook: string;
  state: 'running' | 'finished' | 'cancelled';
  elapsedMs: number;
  timeout: { ms: number; text: string } | null;
  excerpts: Excerpt[];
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
  causes: CauseView[];
  reason: LinkedText | null;
  /** The rules that a guard's policy can be given for this call. */
  ruleOffers: PolicyDecision[];
  duration: string | null;
  rewrites: Rewrite[];
  injected: string[];
  notes: Note[];
  steps: StepView[];
}

export interface ToolSpec {
  name: string;
  summary: string;
  isCurrent: boolean;
  sample: JsonObject;
  optional: Record<string, ValueType>;
  pathArgument: string | null;
}

/** What the form offers for an event. */
export interface FormSpec {
  /** The payload's field that holds the tool call, if the event has one. */
  callField: string | null;
  tools: ToolSpec[];
  /** The payload's other fields that the form shows. */
  eventFields: string[];
}

/** What the form holds, whether or not it has been run. */
export interface Draft {
  /** The payload as JSON. */
  text: string;
  /** Whether the main field was typed in. A relative path there starts at the workspace. */
  isPathTyped: boolean;
  /** Why one of the fields can't go into the payload. */
  error: string | null;
}

export interface TryRow {
  id: number;
  label: string;
  /** Its tool or event, and the hooks that it is limited to. */
  context: string;
  outcome: string | null;
  detail: string;
  icon: string;
  tone: Tone;
  /** Such as "was deny", if its last run changed its verdict. */
  change: string | null;
  isStale: boolean;
  isShown: boolean;
  isRunning: boolean;
}

export interface TriesView {
  rows: TryRow[];
  rerunsOnSave: boolean;
}

export interface PanelState {
  /** Changes with each run or new payload. Until it does, a redraw keeps what the user typed. */
  serial: number;
  /**
   * What changed the serial. Only a `command` takes the focus and scrolls. A `shortcut` shows the
   * panel without that, and a `rerun` also leaves the form as it is.
   */
  origin: 'command' | 'shortcut' | 'form' | 'list' | 'rerun' | 'reload';
  event: string;
  /** The title of the event's system. */
  system: string;
  /** Describes the hooks that the run is limited to, if any. */
  target: string | null;
  phase: 'editing' | 'running' | 'stopped' | 'done';
  /** What is running, or why the run stopped. */
  status: string;
  payload: string;
  draft: Draft | null;
  form: FormSpec;
  tries: TriesView;
  payloadError: string | null;
  trace: TraceView | null;
  progress: RunningStep[];
  actions: { title: string; icon: string }[];
}

/** The requests that are about what to run, rather than about the trace. */
export type ControlRequest =
  | { kind: 'run'; draft: Draft; allHooks: boolean }
  | { kind: 'edit'; draft: Draft }
  | { kind: 'cancel' | 'run-tries' | 'save-tries' | 'clear-tries' }
  | { kind: 'show-try' | 'remove-try'; id: number }
  | { kind: 'rerun-on-save'; isOn: boolean }
  | { kind: 'add-rule'; decision: PolicyDecision }
  | { kind: 'action'; index: number };

export type PanelRequest =
  | ControlRequest
  | { kind: 'open-text' }
  | { kind: 'open-file'; path: string; location?: SourceLocation }
  | { kind: 'reveal'; step: number }
  | { kind: 'debug'; step: number }
  | { kind: 'copy-command'; step: number }
  | { kind: 'open-excerpt'; step: number; excerpt: number };

export type Send = (request: PanelRequest) => void;
