import './base.css';
import { connect } from './connection';
import { button, element, fill, icon } from './dom';
import { PayloadEditor } from './replay/payload-editor';
import type { PanelRequest, PanelState } from './replay/protocol';
import './replay/replay.css';
import { renderResult, renderVerdict } from './replay/trace';

const send = connect<PanelState, PanelRequest>(draw);
const editor = new PayloadEditor(() => run(false));
let isRunning = false;
let serial: number | null = null;

// One button runs and cancels, so that the keyboard's focus survives a run.
const runButton = button('primary', () => (isRunning ? send({ kind: 'cancel' }) : run(false)));
const title = element('h1', '');
const actions = element('div', 'buttons');
const verdict = element('div', '');
const targetNotice = element('p', 'dim');
const result = element('div', 'stack');
verdict.role = 'status';

function run(allHooks: boolean): void {
  send({ kind: 'run', payload: editor.text, allHooks });
}

function draw(state: PanelState): void {
  if (!title.isConnected) layOut();
  isRunning = state.phase === 'running';
  drawHeader(state);
  fill(verdict, renderVerdict(state));
  const widen = button('link', () => run(true), 'Run with all hooks');
  fill(targetNotice, `This replay is limited to ${state.only}. `, widen).hidden = !state.only;
  // While it runs again, the last result holds its place, so that the page doesn't jump.
  result.inert = isRunning;
  if (!isRunning || !state.trace)
    fill(result, ...(state.trace ? renderResult(state.trace, send) : []));
  // In a narrow panel the payload is far below, and the result would be out of view.
  if (state.serial !== serial) window.scrollTo(0, 0);
  serial = state.serial;
  editor.draw(state);
}

function layOut(): void {
  document.body.append(
    element('header', '', title, element('div', 'buttons', runButton, actions)),
    element('main', '', element('div', 'stack', verdict, targetNotice, result), editor.root),
  );
}

function drawHeader({ event, tool, system, phase, actions: traceActions }: PanelState): void {
  fill(
    title,
    event,
    tool && element('span', 'mono dim', tool),
    system && element('span', 'chip', system),
  );
  const verb = isRunning ? 'Cancel' : phase === 'draft' ? 'Run' : 'Run again';
  fill(runButton, icon(isRunning ? 'debug-stop' : 'play'), verb);
  fill(
    actions,
    ...traceActions.map((action, index) =>
      button('secondary', () => send({ kind: 'action', index }), icon(action.icon), action.title),
    ),
    button('secondary', () => send({ kind: 'open-text' }), icon('output'), 'Open as text'),
  ).hidden = phase !== 'done';
}
