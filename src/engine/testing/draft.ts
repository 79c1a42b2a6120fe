import { isDeepStrictEqual } from 'node:util';
import { getHandlers, type HookSet } from '../model/hook';
import type { HookEvent, Step, Trace } from '../model/trace';
import { REDACTED, redactSecrets } from '../replay/redact';
import { rerootEvent } from '../replay/reroot';
import { getSystem } from '../systems/registry';
import { truncate } from '../text/format';
import { isJsonObject, type JsonObject } from '../text/json';
import { insertFolderVariables } from './folder-variables';
import { readHandlerSource } from './handler-source';
import { collectStrings } from './mismatches';
import { NEUTRAL_OUTCOMES, type Expectation, type TestDefinition } from './model';
import { createBasePayload, getToolCallField } from './payload';

const EXCERPT_LENGTH = 80;

/** A test that expects what the trace shows, with secrets and this machine's paths replaced. */
export async function draftTest(trace: Trace, set: HookSet): Promise<TestDefinition> {
  const { context } = set;
  const results = {
    reason: trace.reason,
    args: getRewrittenArguments(trace),
    injected: trace.injected,
  };
  // The results are put in the payload for a moment, so that its workspace path is replaced in them.
  const together = {
    system: trace.system,
    name: trace.event,
    payload: { ...trace.payload, results },
  };
  const local = rerootEvent(together, context.workspaces.slice(0, 1));
  const { results: moved, ...whole } = local.payload;
  const minimal = minimizePayload({ ...local, payload: whole }, trace, set);
  const [payload, shown] = await redactSecrets(
    insertFolderVariables([minimal, moved] as [JsonObject, typeof results], context),
  );

  return {
    name: suggestName(trace, payload),
    event: trace.event,
    ...(!getSystem(trace.system).testSupport.isImplied && { system: trace.system }),
    ...(Object.keys(payload).length > 0 && { payload }),
    expect: createExpectation({ ...trace, ...shown }),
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

/** Removes what the sample supplies. The tool call stays whole, because the test is about it. */
function minimizePayload(event: HookEvent, trace: Trace, set: HookSet): JsonObject {
  const system = getSystem(event.system);
  const { localFields = [], rarelyReadFields = [] } = system.testSupport;
  const sources = getHandlers(set.files)
    .filter(({ file, hook }) =>
      getStepsThatRan(trace).some((step) => step.file === file.path && step.hook === hook.name),
    )
    .map((ref) => readHandlerSource(ref, set.context));
  const unread = rarelyReadFields.filter((name) => !sources.some((text) => text.includes(name)));
  const kept = omitPaths(event.payload, [...localFields, ...unread]);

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
  const run = getStepsThatRan(trace);
  // The reason for `blocked` includes stderr, which is rarely the same twice.
  const reasonContains = outcome === 'blocked' ? '' : getExcerpt(reason ?? '');
  const [longest = ''] = collectStrings(injected).sort((a, b) => b.length - a.length);
  // Where a failure changes no outcome, only this check would notice one.
  const expectsSuccess =
    NEUTRAL_OUTCOMES.includes(outcome) && run.every(({ status }) => status === 'ok');
  return {
    ...(outcome && { outcome }),
    ...(reasonContains && { reasonContains }),
    ...(args && Object.keys(args).length > 0 && { args }),
    ...(getExcerpt(longest) && { injectedContains: getExcerpt(longest) }),
    ...(run.length > 0 && {
      [expectsSuccess ? 'succeeded' : 'ran']: [...new Set(run.map(({ hook }) => hook))],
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
