// "Save as test": turns a trace into a test, and adds that test to a file.
import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation } from 'jsonc-parser';
import { applyEdit } from '../edit/apply-edit';
import { getHandlers, type HookSet } from '../model/hook';
import type { HookEvent, Step, Trace } from '../model/trace';
import type { FileContent, FileOperation, WorkspaceEdit } from '../model/workspace-edit';
import { REDACTED, redactSecrets } from '../replay/redact';
import { rerootEvent } from '../replay/reroot';
import { getSystem } from '../systems/registry';
import { InputError } from '../text/errors';
import { truncate } from '../text/format';
import { isJsonObject, type JsonObject } from '../text/json';
import { getItems, getProperties, parseJsonDocument, type JsonNode } from '../text/json-document';
import { insertItem, insertProperty, removeMembers } from '../text/json-edits';
import { describeLimit, LIMITS } from '../text/limits';
import { applyTextEdits, type TextEdit } from '../text/span';
import type { TableLine } from './command-table';
import { collectStrings } from './expectations';
import { insertFolderVariables } from './folder-variables';
import { readHandlerSource } from './handler-source';
import {
  NEUTRAL_OUTCOMES,
  TEST_FORMAT_VERSION,
  type Expectation,
  type TestDefinition,
} from './model';
import { createBasePayload, getToolCallField } from './payload';

const EXCERPT_LENGTH = 80;
const EMPTY_FILE = `${JSON.stringify({ version: TEST_FORMAT_VERSION }, null, 2)}\n`;

/** Adds tests to a file in one edit, creating it if needed. Returns the edit that undoes this. */
export function saveTest(
  path: string,
  ...tests: (TestDefinition | TableLine)[]
): Promise<WorkspaceEdit> {
  return applyEdit({ operations: [createTestFileUpdate(path, (text) => addTests(text, tests))] });
}

/** Changes a test file, or starts one. It fails on a file that is not valid. */
export function createTestFileUpdate(
  path: string,
  change: (text: string) => string,
): FileOperation {
  const update = async (current: FileContent): Promise<FileContent> => {
    const { parseTests } = await import('./parse');
    const before = current?.text.trim() ? current.text : EMPTY_FILE;
    const error = before === EMPTY_FILE ? null : parseTests(before).error;
    if (error)
      throw new InputError(`${path} was not changed. At line ${error.line}: ${error.message}`);
    const text = change(before);
    if (Buffer.byteLength(text) > LIMITS.configBytes) {
      throw new InputError(`${path} was not changed: it would be ${describeLimit('configBytes')}.`);
    }
    return { text, hasBom: current?.hasBom ?? false };
  };
  return { kind: 'update', path, update };
}

export function addTests(text: string, tests: readonly (TestDefinition | TableLine)[]): string {
  return tests.reduce(
    (done, test) => ('command' in test ? addTableLine(done, test) : addTest(done, test)),
    text,
  );
}

function editText(text: string, getEdits: (root: JsonNode) => TextEdit[]): string {
  return applyTextEdits(text, getEdits(parseJsonDocument(text).root as JsonNode));
}

function addTest(text: string, test: TestDefinition): string {
  return editText(text, (root) => {
    const tests = findNodeAtLocation(root, ['tests']);
    return [tests ? insertItem(text, tests, test) : insertProperty(text, root, 'tests', [test])];
  });
}

/** A command has one outcome, so it leaves the list of any other. */
function addTableLine(original: string, { command, outcome }: TableLine): string {
  const findLines = (list: JsonNode | null): JsonNode[] =>
    getItems(list).filter(({ value }) => value === command);
  const text = editText(original, (root) =>
    getProperties(findNodeAtLocation(root, ['commands']) ?? null)
      .filter(({ key }) => key !== outcome)
      .flatMap(({ value }) => removeMembers(findLines(value))),
  );
  return editText(text, (root) => {
    const table = findNodeAtLocation(root, ['commands']);
    if (!table) {
      const index = getProperties(root).findIndex(({ key }) => key === 'version') + 1;
      return [insertProperty(text, root, 'commands', { [outcome]: [command] }, index)];
    }
    const list = findNodeAtLocation(table, [outcome]);
    if (!list) return [insertProperty(text, table, outcome, [command])];
    return findLines(list).length > 0 ? [] : [insertItem(text, list, command)];
  });
}

/** A test that expects what the trace shows, with secrets and this machine's paths replaced. */
export async function createTestFromTrace(trace: Trace, set: HookSet): Promise<TestDefinition> {
  const { context } = set;
  const results = {
    reason: trace.reason,
    args: getRewrittenArguments(trace),
    injected: trace.injected,
  };
  // The results can quote the payload's workspace path, so they are rerooted along with it.
  const withResults = {
    system: trace.system,
    name: trace.event,
    payload: { ...trace.payload, results },
  };
  const local = rerootEvent(withResults, context.workspaces.slice(0, 1));
  const { results: localResults, ...localPayload } = local.payload;
  const minimal = minimizePayload({ ...local, payload: localPayload }, trace, set);
  const [payload, expected] = await redactSecrets(
    insertFolderVariables([minimal, localResults] as [JsonObject, typeof results], context),
  );

  return {
    name: suggestName(trace, payload),
    event: trace.event,
    system: trace.system,
    ...(Object.keys(payload).length > 0 && { payload }),
    expect: createExpectation(trace, expected),
  };
}

function getStepsThatRan({ steps }: Trace): Step[] {
  return steps.filter(({ status }) => status !== 'skipped');
}

function getRewrittenArguments({ args, originalArgs }: Trace): JsonObject {
  return Object.fromEntries(
    Object.entries(args ?? {}).filter(
      ([key, value]) => !isDeepStrictEqual(value, originalArgs?.[key]),
    ),
  );
}

/** Removes the fields that the sample provides. The tool call stays whole, because the test is about it. */
function minimizePayload(event: HookEvent, trace: Trace, set: HookSet): JsonObject {
  const system = getSystem(event.system);
  const { omittedFields = [], rarelyReadFields = [] } = system.testSupport;
  const sources = getHandlers(set.files)
    .filter(({ file, hook }) =>
      getStepsThatRan(trace).some((step) => step.file === file.path && step.hook === hook.name),
    )
    .map((ref) => readHandlerSource(ref, set.context));
  const unread = rarelyReadFields.filter((name) => !sources.some((text) => text.includes(name)));
  const kept = omitPaths(event.payload, [...omittedFields, ...unread]);

  const sample = createBasePayload(event, set.context);
  const call = getToolCallField(system, event.name);
  return Object.fromEntries(
    Object.entries(kept).filter(
      ([key, value]) => key === call || !isDeepStrictEqual(value, sample[key]),
    ),
  );
}

function omitPaths(object: JsonObject, paths: readonly string[], prefix = ''): JsonObject {
  const kept = Object.entries(object).filter(([key]) => !paths.includes(prefix + key));
  return Object.fromEntries(
    kept.map(([key, value]) => [
      key,
      isJsonObject(value) ? omitPaths(value, paths, `${prefix}${key}.`) : value,
    ]),
  );
}

/** The step whose reply became the outcome. There is none when the agent goes on as usual. */
export function findDecidingStep(trace: Trace): Step | undefined {
  if (NEUTRAL_OUTCOMES.includes(trace.outcome)) return undefined;
  return getStepsThatRan(trace).find(({ outcome }) => outcome === trace.outcome);
}

/** It leaves out what other hooks did, so that turning one of them off doesn't fail the test. */
function createExpectation(
  trace: Trace,
  shown: Pick<Trace, 'reason' | 'args' | 'injected'>,
): Expectation {
  const { outcome } = trace;
  const deciding = findDecidingStep(trace);
  // The reason for `blocked` includes stderr, which is rarely the same twice.
  const reasonContains = outcome === 'blocked' ? '' : getExcerpt(shown.reason ?? '');
  const isRefused = outcome === 'deny' || outcome === 'blocked';
  const args = !isRefused && Object.keys(shown.args ?? {}).length > 0 ? shown.args : null;
  const originals = collectStrings(trace.injected);
  const [longest = ''] = collectStrings(shown.injected)
    .filter(
      (_, at) => !deciding || deciding.modelMessages.some((it) => it.includes(originals[at] ?? '')),
    )
    .sort((a, b) => b.length - a.length);
  const injectedContains = getExcerpt(longest);
  const pinned = deciding ? [deciding] : getPinnedSteps(trace, Boolean(args || injectedContains));
  // A failing hook can leave a neutral outcome unchanged, so only `succeeded` would catch it.
  const expectsSuccess =
    NEUTRAL_OUTCOMES.includes(outcome) && pinned.every(({ status }) => status === 'ok');
  return {
    ...(outcome && { outcome }),
    ...(reasonContains && { reasonContains }),
    ...(args && { args }),
    ...(injectedContains && { injectedContains }),
    ...(pinned.length > 0 && {
      [expectsSuccess ? 'succeeded' : 'ran']: [...new Set(pinned.map(({ hook }) => hook))],
    }),
  };
}

/** Of several hooks that decided nothing, names none, unless the test could otherwise miss a crash. */
function getPinnedSteps(trace: Trace, expectsEffect: boolean): Step[] {
  const executed = getStepsThatRan(trace);
  if (new Set(executed.map(({ hook }) => hook)).size === 1) return executed;
  const isGuarded = getSystem(trace.system).probeSupport.guardEvents?.includes(trace.event);
  return expectsEffect || isGuarded ? [] : executed;
}

/** The start of the first line, up to any redacted secret, which a later run won't contain. */
function getExcerpt(text: string): string {
  const [line = ''] = (text.split(REDACTED)[0] ?? '').trim().split(/\r?\n/);
  if (line.length <= EXCERPT_LENGTH) return line;
  return line.slice(0, EXCERPT_LENGTH).replace(/\s+\S*$|\$\{?\w*$|[\uD800-\uDBFF]$/, '');
}

function suggestName(trace: Trace, payload: JsonObject): string {
  const call = getToolCallField(getSystem(trace.system), trace.event) ?? '';
  const detail = collectStrings(payload[call] ?? null).find((text) => text !== trace.tool) ?? '';
  const subject = `${trace.tool ?? trace.event} ${detail.replaceAll('${workspace}/', '')}`;
  return `${trace.outcome}: ${truncate(subject.replace(/\s+/g, ' ').trim(), 60)}`;
}
