// What Antigravity provides for comparing two revisions.
import { PRESET_RULES } from '../../../../runtime/guard/rules';
import type { Context } from '../../../model/context';
import type { DiffSupport } from '../../../model/diff';
import type { HookEvent } from '../../../model/trace';
import { tryStat } from '../../../text/paths';
import { DEFAULT_TOOL, findToolFact } from '../facts/tools';
import { toAbsolutePath } from '../tries';
import { COMMANDS, FILE_CALLS } from './calls';
import { createCommandCall, createFileCalls } from './events';
import { createPresetExamples, readPolicy } from './policy';

function createCalls(context: Context): HookEvent[] {
  return [
    ...COMMANDS.map((command) => createCommandCall(command, context)),
    ...FILE_CALLS.filter(({ path }) => !tryStat(toAbsolutePath(path, context))).flatMap(
      ({ kind, path, content }) => createFileCalls(kind, path, content, context),
    ),
    ...PRESET_RULES.filter(({ isInert }) => isInert)
      .flatMap((rule) => createPresetExamples(rule, context))
      .map(({ event }) => event),
  ];
}

export const diffSupport: DiffSupport = {
  createCalls,
  getVerb: (tool) => (tool === DEFAULT_TOOL ? '' : (findToolFact(tool)?.family ?? tool)),
  readPolicy,
};
