import type { Note, StepStatus } from '../../engine/index';
import { createButton, createElement, createIcon, setChildren, type Child } from '../dom';
import { renderField, renderLink, renderLinkedText } from './output';
import type {
  CauseView,
  DiffPart,
  Excerpt,
  PanelState,
  Rewrite,
  Send,
  StepView,
  TraceView,
} from './protocol';

export function renderVerdict({ phase, status, trace }: PanelState, send: Send): HTMLElement {
  if (phase === 'done' && trace) {
    return renderCard(
      trace.tone,
      createIcon(trace.icon),
      [trace.headline, trace.outcome && createElement('span', 'chip mono', trace.outcome)],
      createElement('p', '', trace.summary),
      ...trace.causes.map((cause) => renderCause(cause, send)),
      trace.reason && createElement('blockquote', '', ...renderLinkedText(trace.reason, send)),
      renderRuleOffers(trace, send),
    );
  }
  const [symbol, headline] =
    phase === 'running'
      ? [createIcon('loading', 'codicon-modifier-spin'), 'Running']
      : phase === 'stopped'
        ? [createIcon('debug-stop'), 'No verdict']
        : [createIcon('edit'), 'Not run yet'];
  return renderCard('quiet', symbol, [headline], createElement('p', '', status));
}

const RULE_OFFERS = {
  allow: { icon: 'pass', label: 'Allow this', rule: 'an exception for' },
  deny: { icon: 'circle-slash', label: 'Deny this', rule: 'a rule that denies' },
  ask: { icon: 'question', label: 'Ask first', rule: 'a rule that asks about' },
};

function renderRuleOffers({ ruleOffers }: TraceView, send: Send): Child {
  const buttons = ruleOffers.map((decision) => {
    const { icon, label, rule } = RULE_OFFERS[decision];
    const press = (): void => send({ kind: 'add-rule', decision });
    const title = `Adds ${rule} this call to the guard's policy, with a test, and runs it again.`;
    return Object.assign(createButton('secondary', press, createIcon(icon), label), { title });
  });
  return buttons.length > 0 && createElement('div', 'buttons rule-offers', ...buttons);
}

function renderCause({ hook, text, place }: CauseView, send: Send): HTMLElement {
  return createElement(
    'p',
    'cause mono',
    hook && createElement('strong', '', `${hook}: `),
    text,
    place && createElement('span', 'dim', ' at '),
    place && renderLink(place.label, place.location, send),
  );
}

function renderCard(tone: string, symbol: Node, headline: Child[], ...body: Child[]): HTMLElement {
  const content = createElement('div', '', createElement('p', 'headline', ...headline), ...body);
  return createElement('div', `verdict ${tone}`, symbol, content);
}

/** Everything below the verdict. */
export function renderResult(trace: TraceView, send: Send): Child[] {
  const { notes, rewrites, injected, steps, duration } = trace;
  const handlers =
    steps.length > 0
      ? renderTimeline(steps, send)
      : createElement('p', 'dim', 'No hook has a handler for this event.');
  return [
    renderNotes(notes),
    rewrites.length > 0 && renderSection('Rewritten arguments', ...rewrites.map(renderRewrite)),
    injected.length > 0 &&
      renderSection('Injected', ...injected.map((step) => createElement('pre', 'well', step))),
    createElement(
      'section',
      '',
      createElement(
        'h2',
        'split',
        'Handlers',
        duration && createElement('span', 'total', duration),
      ),
      handlers,
    ),
  ];
}

function renderSection(title: string, ...content: Child[]): HTMLElement {
  return createElement('section', '', createElement('h2', '', title), ...content);
}

function renderRewrite({ name, before, after }: Rewrite): HTMLElement {
  return createElement(
    'div',
    'diff',
    createElement('p', 'mono dim', name),
    before && renderDiffSide('del', '−', before),
    after && renderDiffSide('ins', '+', after),
  );
}

function renderDiffSide(tag: 'del' | 'ins', sign: string, parts: readonly DiffPart[]): HTMLElement {
  const nodes = parts.map(({ text, isChanged }) =>
    isChanged ? createElement('mark', '', text) : text,
  );
  return createElement(
    tag,
    '',
    createElement('span', 'mono dim', sign),
    createElement('pre', '', ...nodes),
  );
}

const STATUSES: Record<StepStatus, { symbol: string; label: string }> = {
  ok: { symbol: 'check', label: 'ok' },
  failed: { symbol: 'error', label: 'failed' },
  timeout: { symbol: 'watch', label: 'timed out' },
  'bad-reply': { symbol: 'error', label: 'invalid reply' },
  skipped: { symbol: 'debug-step-over', label: 'skipped' },
};

function renderTimeline(steps: readonly StepView[], send: Send): HTMLElement {
  const rows = steps.map((step, index) => {
    const row = createElement(
      'details',
      '',
      renderStepSummary(step),
      renderStepBody(step, index, send),
    );
    row.open = step.isExpanded;
    return createElement('li', `step ${step.status} ${step.tone}`, row);
  });
  const isSkipped = (_: unknown, index: number): boolean => steps[index]?.status === 'skipped';
  const ran = rows.filter((row, index) => !isSkipped(row, index));
  const skipped = rows.filter(isSkipped);
  // When nothing ran, the reasons are what the user needs.
  const isFolded = ran.length > 0 && skipped.length > 1;
  const names = steps.filter(isSkipped).map(({ hook }) => hook);
  return createElement(
    'ol',
    'timeline',
    ...ran,
    ...(isFolded ? [renderFold(skipped, names)] : skipped),
  );
}

function renderFold(rows: readonly HTMLElement[], names: readonly string[]): HTMLElement {
  const summary = createElement(
    'summary',
    '',
    createIcon('chevron-right', 'twisty dim'),
    createIcon(STATUSES.skipped.symbol, 'toned'),
    createElement(
      'span',
      'name',
      createElement('strong', '', `${rows.length} skipped`),
      createElement('span', 'dim', [...new Set(names)].join(', ')),
    ),
  );
  const fold = createElement('details', '', summary, createElement('ol', 'timeline', ...rows));
  return createElement('li', 'step skipped skipped-group quiet', fold);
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
  const { symbol, label } = STATUSES[status];
  const skipReason = status === 'skipped' ? notes[0]?.text : undefined;
  return createElement(
    'summary',
    '',
    createIcon('chevron-right', 'twisty dim'),
    createIcon(reply?.icon ?? symbol, 'toned'),
    createElement(
      'span',
      'name',
      createElement('strong', '', hook),
      (reply || status !== 'ok') && createElement('span', 'toned', reply?.outcome ?? label),
      createElement('span', skipReason ? 'dim' : 'dim mono', skipReason ?? command),
    ),
    bar && renderBar(bar),
    duration && createElement('span', 'duration dim', duration),
  );
}

function renderBar({ start, length }: NonNullable<StepView['bar']>): HTMLElement {
  const bar = createElement('span', 'bar');
  bar.style.left = `min(${start * 100}%, 100% - 3px)`;
  bar.style.width = `${length * 100}%`;
  return createElement('span', 'track', bar);
}

function renderStepBody(step: StepView, index: number, send: Send): HTMLElement {
  const reveal = (): void => send({ kind: 'reveal', step: index });
  const excerpts = step.excerpts.map((excerpt, at) =>
    renderExcerpt(excerpt, send, () => send({ kind: 'open-excerpt', step: index, excerpt: at })),
  );
  const fields = [
    ...renderField('command', createElement('pre', '', step.command)),
    ...renderField('defined in', createButton('link', reveal, step.file)),
    ...renderField('folder', step.folder),
    ...renderField('exit status', step.exitCode?.toString()),
    ...excerpts.slice(0, step.interpretationIndex).flat(),
    ...renderField('read as', step.interpretation),
    ...excerpts.slice(step.interpretationIndex).flat(),
  ];
  return createElement(
    'div',
    'step-body',
    renderStepActions(step, index, send),
    renderNotes(step.notes),
    createElement('dl', 'fields', ...fields),
  );
}

const COPIED_MS = 2000;
const DEBUG_HINTS = {
  breakpoints: 'Runs the event again, and stops at your breakpoints. There is no timeout.',
  trace: 'Runs the event again, and shows each shell command as it runs. There is no timeout.',
};

function renderStepActions(
  { script, policy, debugging, hasCommandLine }: StepView,
  step: number,
  send: Send,
): Child {
  const render = (icon: string, label: string, title: string, onPress: () => void): HTMLElement =>
    Object.assign(createButton('secondary', onPress, createIcon(icon), label), { title });
  const copyHint = 'One line for a terminal, with the same stdin, folder and variables.';
  const copy = render('copy', 'Copy as command', copyHint, () => {
    send({ kind: 'copy-command', step });
    setChildren(copy, createIcon('check'), 'Copied');
    setTimeout(() => setChildren(copy, createIcon('copy'), 'Copy as command'), COPIED_MS);
  });
  const path = policy ?? script;
  const buttons = [
    path &&
      render('go-to-file', policy ? 'Open policy' : 'Open script', path, () =>
        send({ kind: 'open-file', path }),
      ),
    debugging &&
      render('debug-alt', 'Debug this handler', DEBUG_HINTS[debugging], () =>
        send({ kind: 'debug', step }),
      ),
    hasCommandLine && copy,
  ];
  return buttons.some(Boolean) && createElement('div', 'buttons', ...buttons);
}

function renderExcerpt(excerpt: Excerpt, send: Send, open: () => void): HTMLElement[] {
  const { title, fullSize } = excerpt;
  const output = createElement('pre', 'well', ...renderLinkedText(excerpt, send));
  return renderField(title, output, fullSize && createButton('link', open, `Open all ${fullSize}`));
}

const TONES: Record<Note['level'], string> = { error: 'bad', warning: 'caution', info: 'quiet' };

function renderNotes(notes: readonly Note[]): HTMLElement | null {
  if (notes.length === 0) return null;
  const items = notes.map(({ level, text }) =>
    createElement('li', TONES[level], createIcon(level, 'toned'), createElement('span', '', text)),
  );
  return createElement('ul', 'notes', ...items);
}
