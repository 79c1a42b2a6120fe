import type { StepStatus } from '../../engine/index';
import { button, element, icon, type Child } from '../dom';
import { noteList } from './notes';
import type { Excerpt, Send, StepView } from './protocol';

const STATUSES: Record<StepStatus, { symbol: string; words: string }> = {
  ok: { symbol: 'check', words: 'ok' },
  failed: { symbol: 'error', words: 'failed' },
  timeout: { symbol: 'watch', words: 'timed out' },
  'bad-reply': { symbol: 'error', words: 'reply refused' },
  skipped: { symbol: 'debug-step-over', words: 'skipped' },
};

export function timeline(steps: readonly StepView[], send: Send): HTMLElement {
  const rows = steps.map((step, index) => {
    const row = element('details', '', summary(step), body(step, index, send));
    row.open = step.isUnfolded;
    return element('li', `step ${step.status} ${step.tone}`, row);
  });
  return element('ol', 'timeline', ...rows);
}

function summary({ hook, command, status, answer, bar, duration, notes }: StepView): HTMLElement {
  const { symbol, words } = STATUSES[status];
  const why = status === 'skipped' ? notes[0]?.text : undefined;
  return element(
    'summary',
    '',
    icon('chevron-right', 'twisty dim'),
    icon(answer?.icon ?? symbol, 'toned'),
    element(
      'span',
      'name',
      element('strong', '', hook),
      (answer || status !== 'ok') && element('span', 'toned', answer?.outcome ?? words),
      element('span', why ? 'dim' : 'dim mono', why ?? command),
    ),
    bar && track(bar),
    duration && element('span', 'duration dim', duration),
  );
}

function track({ start, length }: NonNullable<StepView['bar']>): HTMLElement {
  const bar = element('span', 'bar');
  bar.style.left = `min(${start * 100}%, 100% - 3px)`;
  bar.style.width = `${length * 100}%`;
  return element('span', 'track', bar);
}

function body(step: StepView, index: number, send: Send): HTMLElement {
  const reveal = (): void => send({ kind: 'reveal', step: index });
  const excerpts = step.excerpts.map((excerpt, at) =>
    excerptField(excerpt, () => send({ kind: 'open-excerpt', step: index, excerpt: at })),
  );
  const fields = [
    ...field('command', element('pre', '', step.command)),
    ...field('defined in', button('link', reveal, step.file)),
    ...field('folder', step.folder),
    ...field('exit status', step.exitCode?.toString()),
    ...excerpts.slice(0, step.readingAt).flat(),
    ...field('read as', step.reading),
    ...excerpts.slice(step.readingAt).flat(),
  ];
  return element('div', 'step-body', noteList(step.notes), element('dl', 'fields', ...fields));
}

function excerptField({ title, text, wholeSize }: Excerpt, open: () => void): HTMLElement[] {
  const output = element('pre', 'well', text);
  return field(title, output, wholeSize && button('link', open, `Open all ${wholeSize}`));
}

function field(title: string, ...content: Child[]): HTMLElement[] {
  return content[0] ? [element('dt', '', title), element('dd', '', ...content)] : [];
}
