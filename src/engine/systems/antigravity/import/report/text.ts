import type { Context } from '../../../../model/context';
import type { Paint, Tone } from '../../../../replay/trace-text';
import {
  escapeControlCharacters,
  formatCount,
  formatList,
  truncate,
} from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { BRIDGE_FOLDER } from '../../bridges/record';
import type { Fidelity, ImportedHook, ImportPlan } from '../model';

const FIDELITY_LABELS: Record<Fidelity, [word: string, tone: Tone]> = {
  exact: ['exact', 'good'],
  approximate: ['approximate', 'caution'],
  broken: ["can't work", 'bad'],
  'left-out': ['left out', 'bad'],
};
const INDENT = ' '.repeat(15);

/** "4 hooks: 3 exact, 1 left out. Not imported: permissions.deny." */
export function summarizeImport({ hooks, parts }: ImportPlan): string {
  const counts = Object.entries(FIDELITY_LABELS).flatMap(([fidelity, [word]]) => {
    const count = hooks.filter((hook) => hook.fidelity === fidelity).length;
    return count > 0 ? [`${count} ${word}`] : [];
  });
  const lost = parts.filter(({ fidelity }) => fidelity === 'left-out').map(({ name }) => name);
  const total =
    formatCount(hooks.length, 'hook') + (counts.length > 0 ? `: ${counts.join(', ')}` : '');
  return `${total}.${lost.length > 0 ? ` Not imported: ${truncate(formatList(lost, 'and'), 200)}.` : ''}`;
}

/** The report as plain text, for a terminal or an editor tab. */
export function formatImport(
  plan: ImportPlan,
  context: Context,
  { isWritten, paint = (_, text) => text }: { isWritten: boolean; paint?: Paint },
): string {
  const formatFile = (path: string): string => escapeControlCharacters(formatPath(path, context));
  const formatItem = (fidelity: Fidelity, title: string, lines: readonly string[]): string[] => {
    const [word, tone] = FIDELITY_LABELS[fidelity];
    return [
      `  ${paint(tone, word.padEnd(11))}  ${paint('strong', escapeControlCharacters(title))}`,
      ...lines.map((line) => INDENT + escapeControlCharacters(line)),
    ];
  };
  const hook = ({
    event,
    matcher,
    command,
    fidelity,
    notes,
    name,
    enabled,
  }: ImportedHook): string[] => {
    const trigger = [event, matcher].filter(Boolean).join(' ');
    const title = name === null ? trigger : `${name}${enabled ? '' : ' (disabled)'}  ${trigger}`;
    return formatItem(fidelity, title, [`$ ${truncate(command, 200)}`, ...notes]);
  };
  const sections = [
    [`${plan.agentTitle}: ${formatFile(plan.source)} → ${formatFile(plan.file)}`],
    plan.hooks.flatMap(hook),
    plan.parts.flatMap(({ kind, name, fidelity, note }) =>
      formatItem(fidelity, `${kind} ${name}`, [note]),
    ),
    plan.removed.map(
      (name) => `  ${paint('quiet', 'removed'.padEnd(11))}  ${escapeControlCharacters(name)}`,
    ),
    plan.warnings.map((text) => `${paint('caution', 'Note:')} ${escapeControlCharacters(text)}`),
    [
      escapeControlCharacters(
        `${summarizeImport(plan)} ${describeImportChanges(plan, isWritten, context)}`,
      ),
    ],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function describeImportChanges(
  { changes, hooks }: ImportPlan,
  isWritten: boolean,
  context: Context,
): string {
  if (changes.length === 0)
    return hooks.some(({ name }) => name !== null)
      ? 'Everything is up to date.'
      : 'Nothing to write.';
  // The bridge's files are shown as one folder.
  const paths = changes.map(({ path }) =>
    formatPath(path, context).replace(new RegExp(`(?<=${BRIDGE_FOLDER}[\\\\/]).*`), ''),
  );
  const files = formatList([...new Set(paths)], 'and');
  return isWritten ? `Changed ${files}.` : `Would change ${files}; nothing has been written.`;
}
