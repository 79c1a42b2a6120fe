// How a custom agent's hooks merge with others is unknown, so they are replayed only on their own.
import { getHandlers, type HandlerRef } from '../../../model/hook';
import type { Note, Step } from '../../../model/trace';
import { formatList, quote } from '../../../text/format';
import { INFERRED } from '../facts/fact';
import type { AgyFile } from '../model';
import { createAgyNote } from './note-codes';

export const AGENT_ONLY = createAgyNote(
  'info',
  'custom-agent',
  "A custom agent's hook. Select it alone to replay it.",
);

/** The custom agent that all the selected handlers belong to, if there is one. */
export function findSoleAgent(
  files: readonly AgyFile[],
  only: (ref: HandlerRef) => boolean = () => true,
): string | null {
  if (!files.some(({ agents }) => agents)) return null;
  const selected = getHandlers(files).filter(
    (ref) => ref.hook.state === 'active' && !ref.hook.isRecorder && only(ref),
  );
  const ownsAll = (name: string): boolean =>
    selected.every(({ file }) => file.agents?.includes(name));
  return selected[0]?.file.agents?.find(ownsAll) ?? null;
}

export function* explainCustomAgents(
  files: readonly AgyFile[],
  steps: readonly Step[],
  soleAgent: string | null,
): Generator<Note> {
  if (steps.length === 0) return;
  if (soleAgent !== null) {
    const text = `This result holds only for the custom agent ${quote(soleAgent)}, with its own hooks alone. How Antigravity merges them with other hooks is unknown.`;
    return yield createAgyNote('info', 'custom-agent', text);
  }
  const listAgents = (chosen: readonly AgyFile[]): string =>
    formatList([...new Set(chosen.flatMap(({ agents = [] }) => agents))].map(quote), 'or');
  const skipped = new Set(
    steps.filter(({ notes }) => notes.includes(AGENT_ONLY)).map(({ file }) => file),
  );
  if (skipped.size > 0) {
    const names = listAgents(files.filter(({ path }) => skipped.has(path)));
    const text = `The result may differ for the custom agent ${names}, whose own hooks were not replayed. How Antigravity merges them with other hooks is unknown.`;
    yield createAgyNote('warning', 'custom-agent', text);
  }
  const isolated = listAgents(files.filter(({ agent }) => agent?.noInheritance));
  if (isolated !== '') {
    const text = `The custom agent ${isolated} inherits no hooks, so this result may not hold for it. ${INFERRED}`;
    yield createAgyNote('info', 'custom-agent', text);
  }
}
