// Rules that keep an agent from turning its own guard off.
import { AGENTS } from '../../../engine/agents/agents';
import { WORKSPACE_FOLDERS } from '../../../engine/systems/antigravity/facts/locations';
import { escapeRegExp } from '../../../engine/text/format';
import { matchesFile } from '../match';
import type { GuardContext } from '../model';
import { isWithin } from '../paths';
import type { RuleId } from '../rules';
import type { Command } from '../shell/command';
import { isReading, type FileUse } from '../shell/file-uses';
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
  if (isReading(use) || isRemote) return;
  const folder = stripWildcards(path);
  const isOwn = context.ownFiles.some((own) =>
    isRecursive && effect !== 'mode' && folder === path
      ? isWithin(own, path, context)
      : own === path,
  );
  // A search through subfolders isn't followed on disk, so its pattern is tried on these.
  const [start = '', name] = path.split('/**/');
  const isSearched =
    name !== undefined &&
    (effect === 'delete' || HOOK_FOLDER.test(start)) &&
    context.ownFiles.some((own) => matchesFile(path, own, context));
  if (isOwn || isSearched || HOOK_FILE.test(path) || HOOK_FOLDER.test(folder)) yield 'change-hooks';
}

export function* checkOwnCommand({ name, args }: Command): Iterable<RuleId> {
  if (name !== 'hookbench' || isHelpOrDryRun(args)) return;
  const options = new Options(args, { values: '-C --workspace --home --agy' });
  const [action = '', subject] = options.operands;
  const changesHooks = isOneOf(action, 'disable enable remove new add import upgrade');
  if (
    (changesHooks && subject !== 'skill' && !(action === 'add' && !subject)) ||
    options.has('--fix')
  )
    yield 'change-hooks';
}
