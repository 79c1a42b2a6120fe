import { getHandlers, type HandlerRef } from '../../../model/hook';
import type { ReplayRun } from '../../../model/system';
import { createNote, getSkipReason, type Note } from '../../../model/trace';
import { formatList } from '../../../text/format';
import { formatPath, resolveRealPath } from '../../../text/paths';
import type { SdkFile } from '../model';
import type { Loaded } from './messages';
import { isChosen, isWhollyChosen, standIn, type Program } from './plan';

/** A handler, and either its index among the driver's hooks or why it doesn't run. */
export interface Link {
  declared: HandlerRef;
  index: number | null;
  skip: Note | null;
}

export interface Chain {
  links: Link[];
  notes: Note[];
}

function linkOf(
  declared: HandlerRef,
  index: number | null,
  program: Program,
  run: ReplayRun,
): Link {
  return {
    declared,
    index,
    skip: getSkipReason(declared, (it) => isChosen(it, program, run.only)),
  };
}

/** The chain as far as parsing tells, for a dry run. */
export function expectedChain(program: Program, event: string, run: ReplayRun): Chain {
  const handlers = program.handlers.filter(({ handler }) => handler.event === event);
  return { links: handlers.map((declared) => linkOf(declared, null, program, run)), notes: [] };
}

/** What Python found in the running program wins over what parsing expected. */
export function liveChain(
  program: Program,
  loaded: Loaded,
  event: string,
  files: readonly SdkFile[],
  run: ReplayRun,
): Chain {
  const known = [...program.handlers, ...getHandlers(files)].filter(
    (it) => it.handler.event === event,
  );
  const find = ({ file, name }: { file: string; name: string }): HandlerRef | undefined =>
    known.find(({ hook }) => hook.name === name && resolveRealPath(hook.file) === file);

  const live = loaded.hooks.flatMap((hook, index) =>
    hook.events.includes(event)
      ? linkOf(find(hook) ?? standIn(program, hook.name, event), index, program, run)
      : [],
  );
  const unreachable = loaded.unreachable.flatMap((hook): Link[] => {
    const declared = find(hook);
    const text = `${hook.name} is out of reach, so the outcome leaves it out: ${hook.why}. Build the config at the top level of the file.`;
    return declared
      ? [{ declared, index: null, skip: createNote('warning', 'out-of-reach', text) }]
      : [];
  });
  const policies = policyChain(program, loaded, event, run);
  const missed = unreachable.filter(({ declared }) => isChosen(declared, program, run.only));
  return {
    links: [...policies.links, ...live, ...unreachable],
    notes: [...sourceNotes(program, loaded, run), ...missedNotes(missed), ...policies.notes],
  };
}

function missedNotes(missed: readonly Link[]): Note[] {
  if (missed.length === 0) return [];
  const names = formatList([...new Set(missed.map(({ declared }) => declared.hook.name))], 'and');
  return [
    createNote(
      'warning',
      'hooks-left-out',
      `The agent may decide otherwise: ${names} could not be run.`,
    ),
  ];
}

/** The event's other handlers, which the program doesn't hold. */
export function outsiders(
  files: readonly SdkFile[],
  event: string,
  links: readonly Link[],
  run: ReplayRun,
): Link[] {
  const inside = new Set(links.map(({ declared }) => declared.handler));
  const unlisted = createNote(
    'info',
    'not-registered',
    "It is not in the replayed agent's hooks=[...].",
  );
  return getHandlers(files)
    .filter(({ handler }) => handler.event === event && !inside.has(handler))
    .map((declared) => ({
      declared,
      index: null,
      skip: getSkipReason(declared, run.only) ?? unlisted,
    }));
}

function sourceNotes({ entry, registration }: Program, loaded: Loaded, run: ReplayRun): Note[] {
  if (loaded.policies !== null) return [];
  const file = formatPath(entry.path, run.context);
  const text =
    registration === null
      ? `Registration not found for these hooks of ${file}, so they ran in the order of the file, and policies were left out.`
      : `Importing ${file} doesn't build its config, so the hooks were taken in the order listed, and policies were left out.`;
  return [createNote('info', 'no-config', text)];
}

function policyChain(program: Program, loaded: Loaded, event: string, run: ReplayRun): Chain {
  const { policies, hooks } = loaded;
  if (policies === null || event !== 'pre_tool_call_decide') return { links: [], notes: [] };
  const declared = standIn(program, policies.areDefault ? 'default policies' : 'policies', event);
  const skip = getSkipReason(declared, () => isWhollyChosen(program, event, run.only));
  return {
    links: [{ declared, index: hooks.length, skip }],
    notes: skip ? [] : policyNotes(policies),
  };
}

function policyNotes({ areDefault, leftOut }: NonNullable<Loaded['policies']>): Note[] {
  if (areDefault) {
    const text =
      'The default policies refuse run_command, whatever the hooks say. To leave that to the hooks, give the config policies=[policy.allow("*")].';
    return [createNote('info', 'default-policies', text)];
  }
  const text = `Only the SDK's harness can apply ${formatList(leftOut, 'and')}, so the outcome leaves that out.`;
  return leftOut.length > 0 ? [createNote('info', 'policy-left-out', text)] : [];
}
