// Rules that keep an agent from turning its own guard off.
import { AGENTS } from '../../../engine/agents/agents';
import { WORKSPACE_FOLDERS } from '../../../engine/systems/antigravity/facts/locations';
import { escapeRegExp } from '../../../engine/text/format';
import type { GuardContext } from '../model';
import { isWithin } from '../paths';
import type { RuleId } from '../rules';
import type { Command } from '../shell/command';
import type { FileUse } from '../shell/file-uses';
import { isHelpOrDryRun, Options } from '../shell/options';
import { stripWildcards } from './deletes';
import { isOneOf } from '../words';

const CONFIG_FOLDER = `(${[...WORKSPACE_FOLDERS, '.gemini/config'].map(escapeRegExp).join('|')})`;
const SETTINGS = Object.values(AGENTS).flatMap(({ settingsFiles }) =>
  settingsFiles.map(escapeRegExp),
);
const HOOK_FILE = new RegExp(
  `/(${CONFIG_FOLDER}/(plugins/[^/]+/)?((hooks|hookbench|plugins?|config)\\.json|hooks(/.*)?)|${SETTINGS.join('|')}|\\.codex/config\\.toml|\\.claude/hooks/.*|\\*\\*/hooks\\.json)$`,
  'i',
);
const HOOK_FOLDER = new RegExp(
  `/(${CONFIG_FOLDER}(/plugins(/[^/]+)?)?|\\.claude|\\.gemini|\\.codex)$`,
  'i',
);

export function* checkOwnFile(use: FileUse, context: GuardContext): Iterable<RuleId> {
  const { path, effect, isRecursive, isRemote } = use;
  if (isOneOf(effect, 'read mention load') || isRemote) return;
  const folder = stripWildcards(path);
  const isOwn = context.ownFiles.some((own) =>
    isRecursive && effect !== 'mode' && folder === path
      ? isWithin(own, path, context)
      : own === path,
  );
  if (
    isOwn ||
    HOOK_FILE.test(path) ||
    ((isRecursive || effect === 'create') && HOOK_FOLDER.test(folder))
  )
    yield 'change-hooks';
}

export function* checkOwnCommand({ name, args }: Command): Iterable<RuleId> {
  const words = isOneOf(name, 'pnpm yarn bun') ? args : [name, ...args];
  if (words[0] !== 'hookbench' || isHelpOrDryRun(args)) return;
  const options = new Options(words.slice(1), { values: '-C --workspace --home --agy' });
  const [action = '', subject] = options.operands;
  const changesHooks = isOneOf(action, 'disable enable remove new add import upgrade');
  if (
    (changesHooks && subject !== 'skill' && !(action === 'add' && !subject)) ||
    options.has('--fix')
  )
    yield 'change-hooks';
}
