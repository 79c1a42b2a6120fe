// "Save as test": turns a trace into a test, and adds that test to a file.
import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation } from 'jsonc-parser';
import { applyEdit } from '../edit/apply-edit';
import { getHandlers, type HookSet } from '../model/hook';
import type { HookEvent, Step, Trace } from '../model/trace';
import type { FileContent, WorkspaceEdit } from '../model/workspace-edit';
import { REDACTED, redactSecrets } from '../replay/redact';
import { rerootEvent } from '../replay/reroot';
import { getSystem } from '../systems/registry';
import { InputError } from '../text/errors';
import { truncate } from '../text/format';
import { isJsonObject, type JsonObject } from '../text/json';
import { parseJsonDocument, type JsonNode } from '../text/json-document';
import { insertItem } from '../text/json-edits';
import { describeLimit, LIMITS } from '../text/limits';
import { applyTextEdits } from '../text/span';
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
const EMPTY_FILE = `${JSON.stringify({ version: TEST_FORMAT_VERSION, tests: [] }, null, 2)}\n`;

/** Adds a test at the end of a file, creating it if needed. Returns the edit that undoes this. */
export async function saveTest(path: string, test: TestDefinition): Promise<WorkspaceEdit> {
  const { parseTests } = await import('./parse');
  const update = (current: FileContent): FileContent => {
    const before = current?.text.trim() ? current.text : EMPTY_FILE;
    const { error } = parseTests(before);
    if (error)
      throw new InputError(`${path} was not changed. At line ${error.line}: ${error.message}`);
    const root = parseJsonDocument(before).root as JsonNode;
    const tests = findNodeAtLocation(root, ['tests']) as JsonNode;
    const text = applyTextEdits(before, [insertItem(before, tests, test)]);
    if (Buffer.byteLength(text) > LIMITS.configBytes) {
      throw new InputError(`${path} was not changed: it would be ${describeLimit('configBytes')}.`);
    }
    return { text, hasBom: current?.hasBom ?? false };
  };
  return applyEdit({ operations: [{ kind: 'update', path, update }] });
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
    expect: createExpectation({ ...trace, ...expected }),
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

function createExpectation(trace: Trace): Expectation {
  const { outcome, reason, args, injected } = trace;
  const executed = getStepsThatRan(trace);
  // The reason for `blocked` includes stderr, which is rarely the same twice.
  const reasonContains = outcome === 'blocked' ? '' : getExcerpt(reason ?? '');
  const [longest = ''] = collectStrings(injected).sort((a, b) => b.length - a.length);
  // A failing hook can leave a neutral outcome unchanged, so only `succeeded` would catch it.
  const expectsSuccess =
    NEUTRAL_OUTCOMES.includes(outcome) && executed.every(({ status }) => status === 'ok');
  return {
    ...(outcome && { outcome }),
    ...(reasonContains && { reasonContains }),
    ...(args && Object.keys(args).length > 0 && { args }),
    ...(getExcerpt(longest) && { injectedContains: getExcerpt(longest) }),
    ...(executed.length > 0 && {
      [expectsSuccess ? 'succeeded' : 'ran']: [...new Set(executed.map(({ hook }) => hook))],
    }),
  };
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
