// The page that previews an import, and asks whether to go ahead.
import './base.css';
import { connect } from './connection';
import { createButton, createElement, createIcon, setChildren } from './dom';
import './import/import.css';
import type { ItemView, PreviewRequest, PreviewState, SectionView } from './import/protocol';

const send = connect<PreviewState, PreviewRequest>(draw);
const header = createElement('header', '');
const main = createElement('main', '');

window.addEventListener('keydown', ({ key }) => {
  if (key === 'Escape') send('cancel');
});

function draw(state: PreviewState): void {
  if (!main.isConnected) document.body.append(header, main);
  const { canImport } = state;
  const buttons = createElement(
    'div',
    'buttons',
    canImport && createButton('primary', () => send('import'), 'Import'),
    canImport && createButton('secondary', () => send('diff'), createIcon('diff'), 'Show changes'),
    canImport &&
      state.canGoGlobal &&
      createButton(
        'secondary',
        () => send('global'),
        createIcon('home'),
        'Preview for every workspace',
      ),
    createButton('secondary', () => send('cancel'), canImport ? 'Cancel' : 'Close'),
  );
  setChildren(header, createElement('h1', '', state.title), buttons);
  setChildren(
    main,
    createElement(
      'div',
      '',
      createElement('p', 'summary', state.summary),
      createElement('p', 'mono', `${state.source} → ${state.target}`),
      createElement('p', 'dim', state.changes),
    ),
    state.warnings.length > 0 &&
      createElement(
        'section',
        '',
        createElement('h2', '', 'Notes'),
        createElement(
          'ul',
          'warnings',
          ...state.warnings.map((text) => createElement('li', '', text)),
        ),
      ),
    ...state.sections.map(renderSection),
  );
  buttons.querySelector('button')?.focus();
}

function renderSection({ title, explanation, tone, icon, items }: SectionView): HTMLElement {
  return createElement(
    'section',
    tone,
    createElement(
      'div',
      'heading',
      createIcon(icon, 'toned'),
      createElement('h2', '', `${title} (${items.length})`),
      createElement('span', 'dim', explanation),
    ),
    createElement('ul', 'items', ...items.map(renderItem)),
  );
}

function renderItem({ title, subtitle, command, notes }: ItemView): HTMLElement {
  return createElement(
    'li',
    '',
    createElement(
      'p',
      '',
      createElement('strong', '', title),
      subtitle && createElement('span', 'chip', subtitle),
    ),
    command && createElement('pre', '', command),
    ...notes.map((note) => createElement('p', '', note)),
  );
}
