// What the import's preview page shows, as plain data.
import { escapeControlCharacters, formatPath, truncate, type Context } from '../../engine/index';
import {
  describeImportChanges,
  summarizeImport,
  type ImportPlan,
} from '../../engine/systems/antigravity/index';
import type { ItemView, PreviewState, SectionView } from '../../webview/import/protocol';

/** What needs the user's attention comes first. */
const SECTIONS = {
  'left-out': {
    title: 'Left out',
    explanation: "Won't apply in Antigravity",
    tone: 'bad',
    icon: 'circle-slash',
  },
  broken: {
    title: "Can't work",
    explanation: 'Imported, but the script needs a change',
    tone: 'bad',
    icon: 'error',
  },
  removed: {
    title: 'Removed',
    explanation: 'Will be taken out of hooks.json',
    tone: 'quiet',
    icon: 'trash',
  },
  approximate: {
    title: 'Approximate',
    explanation: "Imported, but won't behave the same",
    tone: 'caution',
    icon: 'warning',
  },
  exact: { title: 'Exact', explanation: 'No difference was found', tone: 'good', icon: 'pass' },
} satisfies Record<string, Omit<SectionView, 'items'>>;

export function createPreviewState(plan: ImportPlan, context: Context): PreviewState {
  const getItems = (fate: string): ItemView[] => [
    ...plan.hooks
      .filter(({ fidelity }) => fidelity === fate)
      .map(({ name, enabled, event, matcher, command, notes }) => {
        const trigger = [event, matcher].filter(Boolean).join(' ');
        return {
          title: name === null ? trigger : `${name}${enabled ? '' : ' (disabled)'}`,
          subtitle: name === null ? '' : trigger,
          command: truncate(command, 500),
          notes,
        };
      }),
    ...plan.parts
      .filter(({ fidelity }) => fidelity === fate)
      .map(({ kind, name, note }) => ({
        title: name,
        subtitle: kind,
        command: null,
        notes: [note],
      })),
    ...(fate === 'removed' ? plan.removed : []).map((title) => ({
      title,
      subtitle: '',
      command: null,
      notes: [],
    })),
  ];
  return {
    title: `Import from ${plan.agentTitle}`,
    source: formatPath(plan.source, context),
    target: formatPath(plan.file, context),
    summary: summarizeImport(plan),
    changes: describeImportChanges(plan, false, context),
    sections: Object.entries(SECTIONS)
      .map(([fate, section]) => ({ ...section, items: getItems(fate).map(escapeItem) }))
      .filter(({ items }) => items.length > 0),
    warnings: plan.warnings.map(escapeControlCharacters),
    canImport: plan.changes.length > 0,
    canGoGlobal: plan.canGoGlobal,
  };
}

/** The user approves what is shown, so no invisible character may hide or reorder it. */
function escapeItem({ title, subtitle, command, notes }: ItemView): ItemView {
  return {
    title: escapeControlCharacters(title),
    subtitle: escapeControlCharacters(subtitle),
    command: command && escapeControlCharacters(command),
    notes: notes.map(escapeControlCharacters),
  };
}
