import type { Finding } from '../model/finding';
import type { Note, Outcome, Trace } from '../model/trace';
import type { JsonObject, JsonValue } from '../text/json';
import type { Position } from '../text/span';

export const TEST_FORMAT_VERSION = 1;

/** The outcomes that an event also has when no hook runs. */
export const NEUTRAL_OUTCOMES: readonly (Outcome | null)[] = ['pass', 'stop'];

export type Expectation = {
  outcome?: Outcome;
  reasonContains?: string;
  args?: JsonObject;
  injectedContains?: string;
  ran?: string[];
  notRan?: string[];
  succeeded?: string[];
};

/** A test as it is stored. */
export type TestDefinition = {
  name: string;
  event: string;
  system?: string;
  payload?: JsonObject;
  expect: Expectation;
};

/** A test as it is loaded, with its place in the file. */
export interface HookTest extends Required<TestDefinition>, Position {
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

/** A check that failed. Its text gives both values, and an editor can show them as a diff. */
export interface Mismatch extends Note {
  expected: JsonValue;
  actual: JsonValue;
}

export interface TestResult {
  file: TestFile;
  test: HookTest;
  /** The test has passed if there are none. */
  mismatches: Mismatch[];
  /** Why a pass may prove little, as when no hook ran. */
  warnings: Note[];
  /** Null when the event could not be replayed, as without Python. The mismatch says why. */
  trace: Trace | null;
  durationMs: number;
}
