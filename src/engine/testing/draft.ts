import { isDeepStrictEqual } from 'node:util';
import type { Context } from '../model/context';
import { getHandlers, type HookSet } from '../model/hook';
import type { HookEvent, Step, Trace } from '../model/trace';
import { REDACTED, redactSecrets } from '../replay/redact';
import { rerootEvent } from '../replay/reroot';
import { findEvent } from '../replay/session';
import { getSystem } from '../systems/registry';
import { truncate } from '../text/format';
import { isJsonObject, type JsonObject } from '../text/json';
import { hideFolders } from './folder-variables';
import { sourceOfHandler } from './handler-source';
import { textsIn } from './judge';
import { NEUTRAL_OUTCOMES, type Expectation, type TestDefinition } from './model';
import { sampleBeneath, toolNamePath } from './payload';

const EXCERPT_LENGTH = 80;

/** A test that expects what the trace shows, fit to commit: no secret, and no path of this machine. */
export async function draftTest(trace: Trace, set: HookSet): Promise<TestDefinition> {
  const { context } = set;
  const results = {
    reason: trace.reason,
    args: rewrittenArguments(trace),
    injected: trace.injected,
  };
  // The results travel inside the payload, so that its workspace's path is replaced in them too.
  const together = {
    system: trace.system,
    name: trace.event,
    payload: { ...trace.payload, results },
  };
  const local = rerootEvent(together, context.workspaces.slice(0, 1));
  const { results: moved, ...whole } = local.payload;
  const lean = leanPayload({ ...local, payload: whole }, trace, set);
  const [payload, shown] = await redactSecrets(
    hideFolders([lean, moved] as [JsonObject, typeof results], context),
  );

  const isAmbiguous = findEvent(trace.event).system.id !== trace.system;
  return {
    name: suggestName(trace, payload, context),
    event: trace.event,
    ...(isAmbiguous && { system: trace.system }),
    ...(Object.keys(payload).length > 0 && { payload }),
    expect: expectationOf({ ...trace, ...shown }),
  };
}

function stepsRun({ steps }: Trace): Step[] {
  return steps.filter(({ status }) => status !== 'skipped');
}

function rewrittenArguments({ args, originalArgs }: Trace): JsonObject {
  return Object.fromEntries(
    Object.entries(args ?? {}).filter(
      ([key, value]) => !isDeepStrictEqual(value, originalArgs?.[key]),
    ),
  );
}

/** Without what the sample supplies. The tool call stays whole, as it is what the test is about. */
function leanPayload(event: HookEvent, trace: Trace, set: HookSet): JsonObject {
  const system = getSystem(event.system);
  const { localFields = [], incidentalFields = [] } = system.probeSupport ?? {};
  const sources = getHandlers(set.files)
    .filter(({ file, hook }) =>
      stepsRun(trace).some((step) => step.file === file.path && step.hook === hook.name),
    )
    .map((declared) => sourceOfHandler(declared, set.context));
  const unread = incidentalFields.filter((name) => !sources.some((text) => text.includes(name)));
  const kept = without(event.payload, [...localFields, ...unread]);

  const sample = sampleBeneath(event, set.context);
  const [call] = toolNamePath(system, event.name, set.context) ?? [];
  return Object.fromEntries(
    Object.entries(kept).filter(
      ([key, value]) => key === call || !isDeepStrictEqual(value, sample[key]),
    ),
  );
}

function without(object: JsonObject, paths: readonly string[], prefix = ''): JsonObject {
  const kept = Object.entries(object).filter(([key]) => !paths.includes(prefix + key));
  return Object.fromEntries(
    kept.map(([key, value]) => [
      key,
      isJsonObject(value) ? without(value, paths, `${prefix}${key}.`) : value,
    ]),
  );
}

function expectationOf(trace: Trace): Expectation {
  const { outcome, reason, args, injected } = trace;
  const run = stepsRun(trace);
  // A host's error holds stderr, which is seldom the same twice.
  const reasonContains = outcome === 'blocked' ? '' : excerpt(reason ?? '');
  const [longest = ''] = textsIn(injected).sort((a, b) => b.length - a.length);
  // Where a failure changes no outcome, only this check would notice one.
  const isSound = NEUTRAL_OUTCOMES.includes(outcome) && run.every(({ status }) => status === 'ok');
  return {
    ...(outcome && { outcome }),
    ...(reasonContains && { reasonContains }),
    ...(args && Object.keys(args).length > 0 && { args }),
    ...(excerpt(longest) && { injectedContains: excerpt(longest) }),
    ...(run.length > 0 && {
      [isSound ? 'succeeded' : 'ran']: [...new Set(run.map(({ hook }) => hook))],
    }),
  };
}

/** The opening words, up to anything that the hook will not say again. */
function excerpt(text: string): string {
  const [line = ''] = (text.split(REDACTED)[0] ?? '').trim().split(/\r?\n/);
  if (line.length <= EXCERPT_LENGTH) return line;
  return line.slice(0, EXCERPT_LENGTH).replace(/\s+\S*$|\$\{?\w*$|[\uD800-\uDBFF]$/, '');
}

function suggestName(trace: Trace, payload: JsonObject, context: Context): string {
  const [call = ''] = toolNamePath(getSystem(trace.system), trace.event, context) ?? [];
  const detail = textsIn(payload[call] ?? null).find((text) => text !== trace.tool) ?? '';
  const subject = `${trace.tool ?? trace.event} ${detail.replaceAll('${workspace}/', '')}`;
  return `${trace.outcome}: ${truncate(subject.replace(/\s+/g, ' ').trim(), 60)}`;
}
