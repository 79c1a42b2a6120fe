// The replay panel's page: a verdict, a timeline of handlers, and the editable payload.
import './base.css';
import { connect } from './connection';
import { createButton, createElement, setChildren, createIcon } from './dom';
import { PayloadEditor } from './replay/payload-editor';
import type { PanelRequest, PanelState } from './replay/protocol';
import './replay/replay.css';
import { renderResult, renderVerdict } from './replay/trace';

const send = connect<PanelState, PanelRequest>(draw);
const editor = new PayloadEditor(() => run(false));
let isRunning = false;
let serial: number | null = null;

// One button both runs and cancels, so that it keeps the keyboard focus during a run.
const runButton = createButton('primary', () =>
  isRunning ? send({ kind: 'cancel' }) : run(false),
);
const title = createElement('h1', '');
const actions = createElement('div', 'buttons');
const verdict = createElement('div', '');
const targetNotice = createElement('p', 'dim');
const result = createElement('div', 'stack');
verdict.role = 'status';

function run(allHooks: boolean): void {
  send({ kind: 'run', payload: editor.text, allHooks });
}

function draw(state: PanelState): void {
  if (!title.isConnected) layOut();
  isRunning = state.phase === 'running';
  drawHeader(state);
  setChildren(verdict, renderVerdict(state));
  const runAll = createButton('link', () => run(true), 'Run with all hooks');
  setChildren(targetNotice, `This replay is limited to ${state.target}. `, runAll).hidden =
    !state.target;
  // The last result stays during a rerun, so that the page doesn't jump.
  result.inert = isRunning;
  if (!isRunning || !state.trace)
    setChildren(result, ...(state.trace ? renderResult(state.trace, send) : []));
  // In a narrow panel the payload is far below, and the result would be out of view.
  if (state.serial !== serial) window.scrollTo(0, 0);
  serial = state.serial;
  editor.draw(state);
}

function layOut(): void {
  document.body.append(
    createElement('header', '', title, createElement('div', 'buttons', runButton, actions)),
    createElement(
      'main',
      '',
      createElement('div', 'stack', verdict, targetNotice, result),
      editor.root,
    ),
  );
}

function drawHeader({ event, tool, system, phase, actions: traceActions }: PanelState): void {
  setChildren(
    title,
    event,
    tool && createElement('span', 'mono dim', tool),
    createElement('span', 'chip', system),
  );
  const verb = isRunning ? 'Cancel' : phase === 'editing' ? 'Run' : 'Run again';
  setChildren(runButton, createIcon(isRunning ? 'debug-stop' : 'play'), verb);
  setChildren(
    actions,
    ...traceActions.map((action, index) =>
      createButton(
        'secondary',
        () => send({ kind: 'action', index }),
        createIcon(action.icon),
        action.title,
      ),
    ),
    createButton(
      'secondary',
      () => send({ kind: 'open-text' }),
      createIcon('output'),
      'Open as text',
    ),
  ).hidden = phase !== 'done';
}
