import type { Finding } from '../model/finding';
import type { HookSet } from '../model/hook';
import type { Note, Outcome, Trace } from '../model/trace';
import type { Unchecked } from '../model/unchecked';
import type { JsonObject } from '../text/json';
import type { Position } from '../text/span';

export const TEST_FORMAT_VERSION = 1;

/** The outcomes that an event also has when no hook runs. */
export const NEUTRAL_OUTCOMES: readonly (Outcome | null)[] = ['pass', 'stop'];

export type Expectation = {
  /** A list means any of them. */
  outcome?: Outcome | Outcome[];
  reasonContains?: string;
  args?: JsonObject;
  injectedContains?: string;
  stderrContains?: string;
  ran?: string[];
  notRan?: string[];
  succeeded?: string[];
};

/** An event as a test file spells it. */
export type EventDefinition = {
  event: string;
  /** Without it, the test means the first system that has the event, starting with Antigravity. */
  system?: string;
  payload?: JsonObject;
};

export type TestEvent = Required<EventDefinition>;

/** A test as it is stored. */
export type TestDefinition = EventDefinition & {
  name: string;
  /** Events that run first, with the same scratch folder. */
  before?: EventDefinition[];
  expect: Expectation;
};

/** A test as it is loaded, with its position in the file. */
export interface HookTest extends Required<TestDefinition>, Position {
  before: TestEvent[];
  /** Whether it is a line of the `commands` table. */
  isTableLine: boolean;
  end: Position;
  /** Where its `expect` begins. */
  expectPosition: Position;
}

export interface TestFile {
  path: string;
  /** The folder that `${workspace}` stands for. */
  root: string;
  tests: HookTest[];
  /** Why the file can't be used, in which case it has no tests. */
  error: Finding | null;
}

export interface TestResult {
  file: TestFile;
  test: HookTest;
  /** The expectations that were not met. The test passed if there are none. */
  failures: Note[];
  /** Why a pass may prove little, as when no hook ran. */
  warnings: Note[];
  /** Where the test's system has hooks that are meant to run, and that were not in play. */
  unchecked: Unchecked[];
  /** Null when the event could not be replayed, as without Python. The failure says why. */
  trace: Trace | null;
  /** The traces of its `before` events. */
  earlier: Trace[];
  /** The hooks that it ran against. */
  set: HookSet;
  durationMs: number;
}
