// A chain is the list of hooks that an event goes through, in order, with the policies last.
import { getHandlers, type HandlerRef } from '../../../model/hook';
import type { ReplayRuntime } from '../../../model/system';
import { createNote, getSkipReason, type Note } from '../../../model/trace';
import { InputError } from '../../../text/errors';
import { formatList, quote } from '../../../text/format';
import { isJsonObject, type JsonValue } from '../../../text/json';
import { formatPath, resolveRealPath } from '../../../text/paths';
import { findEvent } from '../facts/events';
import { HARNESS_POLICIES, MISSING_POLICIES } from '../facts/policies';
import type { SdkFile } from '../model';
import { createPlaceholder, isChosen, isConfigChosen, type Program } from './plan';
import type { LoadedMessage, Policies } from './protocol';

/** A handler, and either its index among the driver's hooks or why it doesn't run. */
export interface ChainEntry {
  ref: HandlerRef;
  index: number | null;
  skipReason: Note | null;
}

export interface Chain {
  entries: ChainEntry[];
  notes: Note[];
}

function createEntry(
  ref: HandlerRef,
  index: number | null,
  program: Program,
  run: ReplayRuntime,
): ChainEntry {
  return {
    ref,
    index,
    skipReason: getSkipReason(ref, (it) => isChosen(it, program, run.only)),
  };
}

/** The chain that parsing predicts. A dry run uses it, since it starts no Python. */
export function buildParsedChain(program: Program, event: string, run: ReplayRuntime): Chain {
  const handlers = program.handlers.filter(({ handler }) => handler.event === event);
  return { entries: handlers.map((ref) => createEntry(ref, null, program, run)), notes: [] };
}

/** The chain that Python found in the imported program, which may differ from the parsed one. */
export function buildLiveChain(
  program: Program,
  loaded: LoadedMessage,
  event: string,
  files: readonly SdkFile[],
  run: ReplayRuntime,
): Chain {
  const parsed = [...program.handlers, ...getHandlers(files)].filter(
    (it) => it.handler.event === event,
  );
  const findParsed = ({ file, name }: { file: string; name: string }): HandlerRef | undefined =>
    parsed.find(({ hook }) => hook.name === name && resolveRealPath(hook.file) === file);

  const live = loaded.hooks.flatMap((hook, index) =>
    hook.events.includes(event)
      ? createEntry(
          findParsed(hook) ?? createPlaceholder(program, hook.name, event),
          index,
          program,
          run,
        )
      : [],
  );
  const unreachable = loaded.unreachable.flatMap((hook): ChainEntry[] => {
    const ref = findParsed(hook);
    const text = `Hookbench can't create ${quote(hook.name)}: ${hook.reason}. The outcome doesn't include it. Build the config at the top level of the file.`;
    return ref
      ? [{ ref, index: null, skipReason: createNote('warning', 'out-of-reach', text) }]
      : [];
  });
  const policies = buildPolicyChain(program, loaded, event, run);
  const leftOut = unreachable.filter(({ ref }) => isChosen(ref, program, run.only));
  return {
    entries: [...live, ...unreachable, ...policies.entries],
    notes: [
      ...describeMissingConfig(program, loaded, run),
      ...describeUnreachableHooks(leftOut),
      ...policies.notes,
    ],
  };
}

function describeUnreachableHooks(leftOut: readonly ChainEntry[]): Note[] {
  if (leftOut.length === 0) return [];
  const names = formatList([...new Set(leftOut.map(({ ref }) => quote(ref.hook.name)))], 'and');
  return [
    createNote(
      'warning',
      'hooks-left-out',
      `${names} could not be run. The real agent may decide differently.`,
    ),
  ];
}

/** The event's other handlers, which the program doesn't list. */
export function findUnlistedHandlers(
  files: readonly SdkFile[],
  event: string,
  entries: readonly ChainEntry[],
  run: ReplayRuntime,
): ChainEntry[] {
  const inChain = new Set(entries.map(({ ref }) => ref.handler));
  const unlisted = createNote(
    'info',
    'not-registered',
    "The replayed agent doesn't list this hook in hooks=[...].",
  );
  return getHandlers(files)
    .filter(({ handler }) => handler.event === event && !inChain.has(handler))
    .map((ref) => ({
      ref,
      index: null,
      skipReason: getSkipReason(ref, run.only) ?? unlisted,
    }));
}

function describeMissingConfig(
  { entry, registration }: Program,
  loaded: LoadedMessage,
  run: ReplayRuntime,
): Note[] {
  if (loaded.policies !== null) return [];
  const file = formatPath(entry.path, run.context);
  const text =
    registration === null
      ? `No config was found that lists these hooks of ${file}. They ran in file order, and policies were left out.`
      : `Importing ${file} doesn't build its config. The hooks ran in the order listed, and policies were left out.`;
  return [createNote('info', 'no-config', text)];
}

function buildPolicyChain(
  program: Program,
  loaded: LoadedMessage,
  event: string,
  run: ReplayRuntime,
): Chain {
  const { policies, hooks } = loaded;
  if (policies?.areMissing && isConfigChosen(program, event, run.only)) {
    const file = formatPath(program.entry.path, run.context);
    throw new InputError(
      `The config in ${file} ${MISSING_POLICIES.problem} ${MISSING_POLICIES.suggestion}`,
    );
  }
  if (policies === null || !findEvent(event)?.hasPolicies) return { entries: [], notes: [] };
  const ref = createPlaceholder(
    program,
    policies.areDefault ? 'default policies' : 'policies',
    event,
  );
  const skipReason = getSkipReason(ref, () => isConfigChosen(program, event, run.only));
  return {
    entries: [{ ref, index: hooks.length, skipReason }],
    notes: skipReason ? [] : describePolicies(policies),
  };
}

function describePolicies({ areDefault, leftOut }: Policies): Note[] {
  if (areDefault) {
    const text =
      'The default policies deny run_command, and no hook can override that. To let the hooks decide, give the config policies=[policy.allow("*")].';
    return [createNote('info', 'default-policies', text)];
  }
  return leftOut.map((name) =>
    createNote(
      'warning',
      'policy-left-out',
      `A replay leaves out policy.${name}, which only the SDK's harness implements. ${HARNESS_POLICIES[name]}`,
    ),
  );
}

/** The hooks still run, since the user may be about to enable the tool. */
export function describeDisabledTool(
  { policies }: LoadedMessage,
  call: JsonValue | undefined,
): Note[] {
  if (!isJsonObject(call) || call.server_name) return [];
  const tool = policies?.disabledTools.find((name) => name === call.name);
  if (!tool) return [];
  const text = `This config doesn't enable ${tool}, so the real agent's hooks never get this call. Its capabilities= choose the tools.`;
  return [createNote('info', 'tool-disabled', text)];
}
