// The replay panel's page: the event as a form, its verdict, earlier tries, and the handlers that ran.
import './base.css';
import { connect } from './connection';
import { createButton, createElement, setChildren, createIcon } from './dom';
import { EventForm } from './replay/form';
import './replay/form.css';
import { ProgressSection } from './replay/progress';
import type { PanelRequest, PanelState } from './replay/protocol';
import './replay/replay.css';
import './replay/debug.css';
import { renderResult, renderVerdict } from './replay/trace';
import { TriesSection } from './replay/tries';
import './replay/tries.css';

const send = connect<PanelState, PanelRequest>(draw);
const form = new EventForm({
  onRun: () => run(false),
  onEdit: () => {
    send({ kind: 'edit', draft: form.draft });
    drawStaleness();
  },
});
const tries = new TriesSection(send);
const progress = new ProgressSection(send);
let shown: PanelState | null = null;

// One button both runs and cancels, so that it keeps the keyboard focus during a run.
const runButton = createButton('primary', () =>
  shown?.phase === 'running' ? send({ kind: 'cancel' }) : run(false),
);
const openText = createButton(
  'secondary',
  () => send({ kind: 'open-text' }),
  createIcon('output'),
  createElement('span', 'wide-only', 'Open as text'),
);
const title = createElement('h1', '');
const actions = createElement('div', 'buttons');
const verdict = createElement('div', 'verdict-slot');
const staleNotice = createElement('p', 'stale-notice dim');
const targetNotice = createElement('p', 'dim');
const result = createElement('div', 'stack result');
verdict.role = 'status';
openText.ariaLabel = openText.title = 'Open as text';

function run(allHooks: boolean): void {
  send({ kind: 'run', draft: form.draft, allHooks });
  form.markRun();
}

function draw(state: PanelState): void {
  const before = shown;
  shown = state;
  if (!before) layOut(state);
  // A part is redrawn only when it changes, so that it keeps its folds, selection and focus.
  const hasChanged = (...keys: (keyof PanelState)[]): boolean =>
    keys.some((key) => JSON.stringify(before?.[key]) !== JSON.stringify(state[key]));
  const isRunning = state.phase === 'running';
  drawHeader(state);
  // The card keeps its height and the last result stays during a run, so that the page doesn't jump.
  verdict.style.minHeight = isRunning && state.trace ? `${verdict.offsetHeight}px` : '';
  if (hasChanged('phase', 'status', 'trace')) setChildren(verdict, renderVerdict(state, send));
  const runAll = createButton('link', () => run(true), 'Run with all hooks');
  setChildren(targetNotice, `This replay is limited to ${state.target}. `, runAll).hidden =
    !state.target;
  result.inert = isRunning;
  if (hasChanged('trace'))
    setChildren(result, ...(state.trace ? renderResult(state.trace, send) : []));
  if (hasChanged('progress')) progress.draw(state.progress);
  if (hasChanged('tries')) tries.draw(state.tries);
  if (hasChanged('serial') && state.origin === 'command') window.scrollTo(0, 0);
  form.draw(state);
  drawStaleness();
}

/** A verdict must not pass for that of an edited event, or of hooks that have changed. */
function drawStaleness(): void {
  const { text, error } = form.draft;
  const isEdited = text !== shown?.payload || error !== null;
  const isOutdated = shown?.tries.rows.some(({ isShown, isStale }) => isShown && isStale);
  const isStale = shown?.phase === 'done' && Boolean(isEdited || isOutdated);
  document.body.classList.toggle('stale', isStale);
  const cause = isEdited ? 'your edit' : 'the hooks were saved';
  setChildren(staleNotice, isStale && `This result is from before ${cause}.`);
}

function layOut({ actions: eventActions }: PanelState): void {
  const buttons = eventActions.map(({ icon, title }, index) =>
    createButton('secondary', () => send({ kind: 'action', index }), createIcon(icon), title),
  );
  document.body.append(
    createElement('header', '', title, setChildren(actions, runButton, ...buttons, openText)),
    createElement(
      'main',
      '',
      createElement('div', 'column', form.root, tries.root),
      createElement(
        'div',
        'column',
        createElement('div', 'answer', verdict, staleNotice, targetNotice),
        progress.root,
        result,
      ),
    ),
  );
}

function drawHeader({ event, system, phase }: PanelState): void {
  setChildren(title, event, createElement('span', 'chip', system));
  const isRunning = phase === 'running';
  setChildren(
    runButton,
    createIcon(isRunning ? 'debug-stop' : 'play'),
    isRunning ? 'Cancel' : 'Run',
  );
  runButton.ariaLabel = phase === 'done' || phase === 'stopped' ? 'Run again' : null;
  openText.disabled = phase !== 'done';
}
