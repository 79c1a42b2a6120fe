import type { Note, StepStatus } from '../../engine/index';
import { button, element, icon, type Child } from '../dom';
import type { DiffPart, Excerpt, PanelState, Rewrite, Send, StepView, TraceView } from './protocol';

export function renderVerdict({ phase, status, trace }: PanelState): HTMLElement {
  if (phase === 'done' && trace) {
    return renderCard(
      trace.tone,
      icon(trace.icon),
      [trace.headline, trace.outcome && element('span', 'chip mono', trace.outcome)],
      element('p', '', trace.summary),
      trace.reason && element('blockquote', '', trace.reason),
    );
  }
  const [symbol, headline] =
    phase === 'running'
      ? [icon('loading', 'codicon-modifier-spin'), 'Running']
      : phase === 'stopped'
        ? [icon('debug-stop'), 'No verdict']
        : [icon('edit'), 'Not run yet'];
  return renderCard('quiet', symbol, [headline], element('p', '', status));
}

function renderCard(tone: string, symbol: Node, headline: Child[], ...body: Child[]): HTMLElement {
  const words = element('div', '', element('p', 'headline', ...headline), ...body);
  return element('div', `verdict ${tone}`, symbol, words);
}

/** All that a trace holds below its verdict. */
export function renderResult(trace: TraceView, send: Send): Child[] {
  const { notes, args, rewrites, injected, steps, duration } = trace;
  const handlers =
    steps.length > 0
      ? renderTimeline(steps, send)
      : element('p', 'dim', 'No hook has a handler for this event.');
  return [
    renderNotes(notes),
    args.length > 0 && renderSection('The call', renderArguments(args)),
    rewrites.length > 0 && renderSection('Rewritten arguments', ...rewrites.map(renderRewrite)),
    injected.length > 0 &&
      renderSection('Injected', ...injected.map((step) => element('pre', 'well', step))),
    element(
      'section',
      '',
      element('h2', 'split', 'Handlers', duration && element('span', 'total', duration)),
      handlers,
    ),
  ];
}

function renderSection(title: string, ...content: Child[]): HTMLElement {
  return element('section', '', element('h2', '', title), ...content);
}

function renderArguments(args: TraceView['args']): HTMLElement {
  const entries = args.flatMap(({ name, value }) => [
    element('dt', '', name),
    element('dd', 'mono', value),
  ]);
  return element('dl', 'fields', ...entries);
}

function renderRewrite({ name, before, after }: Rewrite): HTMLElement {
  return element(
    'div',
    'diff',
    element('p', 'mono dim', name),
    before && renderDiffSide('del', '−', before),
    after && renderDiffSide('ins', '+', after),
  );
}

function renderDiffSide(tag: 'del' | 'ins', sign: string, parts: readonly DiffPart[]): HTMLElement {
  const nodes = parts.map(({ text, isChanged }) => (isChanged ? element('mark', '', text) : text));
  return element(tag, '', element('span', 'mono dim', sign), element('pre', '', ...nodes));
}

const STATUSES: Record<StepStatus, { symbol: string; words: string }> = {
  ok: { symbol: 'check', words: 'ok' },
  failed: { symbol: 'error', words: 'failed' },
  timeout: { symbol: 'watch', words: 'timed out' },
  'bad-reply': { symbol: 'error', words: 'invalid reply' },
  skipped: { symbol: 'debug-step-over', words: 'skipped' },
};

function renderTimeline(steps: readonly StepView[], send: Send): HTMLElement {
  const rows = steps.map((step, index) => {
    const row = element('details', '', renderStepSummary(step), renderStepBody(step, index, send));
    row.open = step.isExpanded;
    return element('li', `step ${step.status} ${step.tone}`, row);
  });
  return element('ol', 'timeline', ...rows);
}

function renderStepSummary({
  hook,
  command,
  status,
  reply,
  bar,
  duration,
  notes,
}: StepView): HTMLElement {
  const { symbol, words } = STATUSES[status];
  const why = status === 'skipped' ? notes[0]?.text : undefined;
  return element(
    'summary',
    '',
    icon('chevron-right', 'twisty dim'),
    icon(reply?.icon ?? symbol, 'toned'),
    element(
      'span',
      'name',
      element('strong', '', hook),
      (reply || status !== 'ok') && element('span', 'toned', reply?.outcome ?? words),
      element('span', why ? 'dim' : 'dim mono', why ?? command),
    ),
    bar && renderBar(bar),
    duration && element('span', 'duration dim', duration),
  );
}

function renderBar({ start, length }: NonNullable<StepView['bar']>): HTMLElement {
  const bar = element('span', 'bar');
  bar.style.left = `min(${start * 100}%, 100% - 3px)`;
  bar.style.width = `${length * 100}%`;
  return element('span', 'track', bar);
}

function renderStepBody(step: StepView, index: number, send: Send): HTMLElement {
  const reveal = (): void => send({ kind: 'reveal', step: index });
  const excerpts = step.excerpts.map((excerpt, at) =>
    renderExcerpt(excerpt, () => send({ kind: 'open-excerpt', step: index, excerpt: at })),
  );
  const fields = [
    ...renderField('command', element('pre', '', step.command)),
    ...renderField('defined in', button('link', reveal, step.file)),
    ...renderField('folder', step.folder),
    ...renderField('exit status', step.exitCode?.toString()),
    ...excerpts.slice(0, step.interpretationIndex).flat(),
    ...renderField('read as', step.interpretation),
    ...excerpts.slice(step.interpretationIndex).flat(),
  ];
  return element('div', 'step-body', renderNotes(step.notes), element('dl', 'fields', ...fields));
}

function renderExcerpt({ title, text, fullSize }: Excerpt, open: () => void): HTMLElement[] {
  const output = element('pre', 'well', text);
  return renderField(title, output, fullSize && button('link', open, `Open all ${fullSize}`));
}

function renderField(title: string, ...content: Child[]): HTMLElement[] {
  return content[0] ? [element('dt', '', title), element('dd', '', ...content)] : [];
}

const TONES: Record<Note['level'], string> = { error: 'bad', warning: 'caution', info: 'quiet' };

function renderNotes(notes: readonly Note[]): HTMLElement | null {
  if (notes.length === 0) return null;
  const items = notes.map(({ level, text }) =>
    element('li', TONES[level], icon(level, 'toned'), element('span', '', text)),
  );
  return element('ul', 'notes', ...items);
}
