// Picks the faults of the selected version and platform that bear on the user's hooks.
import { join } from 'node:path';
import { analyzeHandlerCommand } from '../../check/rules/handler-command';
import type { Context } from '../../model/context';
import type { HandlerRef } from '../../model/hook';
import { createNote, type Note } from '../../model/trace';
import { formatNames } from '../../text/format';
import { isInside } from '../../text/paths';
import { readTextOrEmpty } from '../../text/source-file';
import { getScriptPaths } from './bridges/source-command';
import { appliesTo } from './facts/fact';
import { KNOWN_FAULTS, type KnownFault } from './facts/known-faults';
import { compileMatcher } from './matcher';
import { getVariables } from './variables';

/** The usual ways to read all of stdin in sh, Python and Node. */
const READS_TO_END =
  /(?:^|\$\(|`)\s*(?:cat(?:\s+-|\s+\/dev\/stdin)?\s*(?:$|[)`|>])|jq\s[^<|\n]*$)|sys\.stdin(?:\.buffer)?\.read\(\)|json\.load\(sys\.stdin\)|readFileSync\(\s*(?:0|['"]\/dev\/stdin)|stdin\.on\(\s*['"]end/m;

const CONDITIONS: Record<
  NonNullable<KnownFault['affects']>,
  (ref: HandlerRef, context: Context) => boolean
> = {
  'workspace-file': ({ file }) => file.root !== null,
  'agent-folder': ({ file }) =>
    file.root !== null && isInside(file.path, join(file.root, '.agent')),
  'any-tool': ({ handler }) => compileMatcher(handler.matcher).matches(''),
  'reads-to-end': readsToEnd,
};

/** One note for all the faults that affect these handlers, or null if none does. */
export function describeKnownFaults(
  handlers: readonly HandlerRef[],
  context: Context,
  faults = KNOWN_FAULTS,
): Note | null {
  const active = handlers.filter(({ hook }) => hook.state === 'active' && !hook.isRecorder);
  const sentences = faults.flatMap((fault) => {
    const { statement, evidence, platform = context.platform, events, affects } = fault;
    if (!appliesTo(fault, context) || platform !== context.platform) return [];
    const affected = active.filter(
      (ref) =>
        (events?.includes(ref.handler.event) ?? true) &&
        (!affects || CONDITIONS[affects](ref, context)),
    );
    if (affected.length === 0) return [];
    const remarks = [
      ...(events || affects
        ? [`affects ${formatNames(affected.map(({ hook }) => hook.name))}`]
        : []),
      ...(evidence === 'inferred' ? ['reported, not measured'] : []),
    ];
    return remarks.length > 0 ? `${statement.slice(0, -1)} (${remarks.join('; ')}).` : statement;
  });
  if (sentences.length === 0) return null;
  const name = ['Antigravity', context.agyVersion].filter(Boolean).join(' ');
  const count = sentences.length === 1 ? 'a known fault' : 'known faults';
  return createNote('info', 'known-fault', `${name} has ${count}. ${sentences.join(' ')}`);
}

function readsToEnd({ file, handler }: HandlerRef, context: Context): boolean {
  const command = analyzeHandlerCommand(file, handler, getVariables(file, context), context);
  const scripts = getScriptPaths(command?.calls ?? []).map(({ path }) => readTextOrEmpty(path));
  return [handler.command, ...scripts].some((text) =>
    text.split(/\r?\n/).some((line) => READS_TO_END.test(line.slice(0, 500))),
  );
}
