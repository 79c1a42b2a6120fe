import { checkCommand, COMMAND_RULES, downgradeToHint } from '../../../check/rules/check-command';
import { applyRules } from '../../../check/rules/rule';
import type { Finding } from '../../../model/finding';
import { getHandlers, type HookSet } from '../../../model/hook';
import { findEvent } from '../facts';
import type { GoldengooseFile } from '../model';
import { teamName } from './team-name';
import { teamOtherFile } from './team-other-file';
import { teamShape } from './team-shape';
import { teamSyntax } from './team-syntax';
import { teamTimeout } from './team-timeout';
import { teamUnknownKey } from './team-unknown-key';
import { teamVersion } from './team-version';

const FILE_RULES = [
  teamSyntax,
  teamVersion,
  teamUnknownKey,
  teamShape,
  teamName,
  teamTimeout,
  teamOtherFile,
];

export const RULES = [...FILE_RULES, ...COMMAND_RULES];

export function checkFile(file: GoldengooseFile, { context }: HookSet): Finding[] {
  const commandFindings = getHandlers([file]).flatMap(({ hook, handler }) => {
    const consequence =
      findEvent(handler.event)?.onFailure === 'block'
        ? 'The hook will fail, and no teammate can be added.'
        : 'The hook will fail, and goldengoose will continue without it.';
    const findings = checkCommand({ context, file, hook: hook.name, handler, consequence });
    return hook.state === 'shadowed'
      ? findings.map((finding) => downgradeToHint(finding, hook.state))
      : findings;
  });
  return [...applyRules(FILE_RULES, file, file), ...commandFindings];
}
