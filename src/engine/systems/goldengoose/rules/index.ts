import { checkCommand, COMMAND_RULES, downgradeToHint } from '../../../check/rules/check-command';
import { applyRules } from '../../../check/rules/rule';
import type { Finding } from '../../../model/finding';
import { getHandlers, type HookSet } from '../../../model/hook';
import { PRE_EVENT } from '../facts';
import type { TeamFile } from '../model';
import { FILE_RULES } from './file-rules';

export const RULES = [...FILE_RULES, ...COMMAND_RULES];

export function checkFile(file: TeamFile, { context }: HookSet): Finding[] {
  const inCommands = getHandlers([file]).flatMap(({ hook, handler }) => {
    const consequence =
      handler.event === PRE_EVENT
        ? 'The hook will fail, and no teammate can be added.'
        : 'The hook will fail, and goldengoose will go on without it.';
    const faults = checkCommand({ context, file, hook: hook.name, handler, consequence });
    return hook.state === 'shadowed'
      ? faults.map((fault) => downgradeToHint(fault, hook.state))
      : faults;
  });
  return [...applyRules(FILE_RULES, file, file), ...inCommands];
}
