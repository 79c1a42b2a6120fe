// The page that summarizes a conversation's replay.
import './base.css';
import { connect } from './connection';
import './conversation/conversation.css';
import type {
  RowList,
  RowView,
  SummaryRequest,
  SummaryState,
  TimeChart,
} from './conversation/protocol';
import { createButton, createElement, setChildren, createIcon, type Child } from './dom';

const RESULT_ICONS = { same: 'pass', acts: 'shield', partial: 'warning', changed: 'diff' };

const send = connect<SummaryState, SummaryRequest>(draw);
const title = createElement('h1', '');
const main = createElement('main', '');
const header = createElement(
  'header',
  '',
  title,
  createElement(
    'div',
    'buttons',
    createButton(
      'primary',
      () => send({ kind: 'run', shouldPickEvents: false }),
      createIcon('play'),
      'Run again',
    ),
    createButton(
      'secondary',
      () => send({ kind: 'run', shouldPickEvents: true }),
      createIcon('checklist'),
      'Choose events…',
    ),
    createButton(
      'secondary',
      () => send({ kind: 'open-text' }),
      createIcon('output'),
      'Open as text',
    ),
  ),
);

function draw(state: SummaryState): void {
  if (!main.isConnected) document.body.append(header, main);
  setChildren(title, state.title);
  setChildren(
    main,
    renderOverview(state),
    ...state.lists.map((list) => renderRowList(list, list.tone !== 'quiet')),
    ...state.charts.map((chart) => renderSection(chart.title, renderTimeChart(chart))),
    state.notes.length > 0 && renderSection('Notes', renderNotes(state.notes)),
    state.all.total > 0 && renderRowList(state.all, false),
  );
}

function renderSection(heading: string, ...body: Child[]): HTMLElement {
  return createElement('section', '', createElement('h2', '', heading), ...body);
}

function renderNotes(notes: string[]): HTMLElement {
  return createElement('ul', 'note-list', ...notes.map((text) => createElement('li', '', text)));
}

function renderOverview({
  headline,
  comparison,
  result,
  scope,
  coverage,
  outcomes,
}: SummaryState): HTMLElement {
  const shares = outcomes.map(({ count, tone }) => {
    const share = createElement('span', tone);
    share.style.flexGrow = String(count);
    return share;
  });
  const counts = outcomes.map(({ name, count, tone }) =>
    createElement('li', tone, createElement('b', 'toned', String(count)), ` ${name}`),
  );
  const card = createElement(
    'div',
    `overview ${result === 'same' ? 'good' : 'caution'}`,
    createElement('p', 'headline', createIcon(RESULT_ICONS[result], 'toned'), headline),
    comparison && createElement('p', '', comparison),
    createElement('p', 'dim', scope),
    outcomes.length > 0 && createElement('div', 'shares', ...shares),
    createElement('ul', 'counts', ...counts),
    coverage.length > 0 && renderNotes(coverage),
  );
  card.role = 'status';
  return card;
}

function renderRowList(
  { title, explanation, tone, rows, total }: RowList,
  isOpen: boolean,
): HTMLElement {
  const details = createElement(
    'details',
    '',
    createElement(
      'summary',
      tone,
      createIcon('chevron-right', 'twisty dim'),
      createElement('h2', 'toned', `${title} (${total})`),
      createElement('span', 'dim', explanation),
    ),
    createElement('ol', 'rows', ...rows.map((row) => createElement('li', '', renderRow(row)))),
    total > rows.length &&
      createElement(
        'p',
        'dim',
        `The first ${rows.length} are listed. "hookbench replay --conversation" lists them all.`,
      ),
  );
  details.open = isOpen;
  return details;
}

function renderRow({ index, outcome, tone, name, detail, reason, hasTrace }: RowView): HTMLElement {
  const row = createElement(
    'button',
    `row ${tone}`,
    createElement('span', 'number dim', `#${index + 1}`),
    createElement('span', 'outcome mono toned', outcome),
    createElement(
      'span',
      'call',
      createElement('span', 'dim', `${name} `),
      createElement('span', 'mono', detail),
      reason && createElement('span', 'reason dim', reason),
    ),
    hasTrace && createIcon('chevron-right', 'dim'),
  );
  row.disabled = !hasTrace;
  row.title = hasTrace
    ? 'Open its trace'
    : 'This trace was not kept, because the conversation is too long';
  row.addEventListener('click', () => send({ kind: 'open-trace', index }));
  return row;
}

function renderTimeChart({ bars }: TimeChart): HTMLElement {
  const rows = bars.map(({ label, fraction, total, detail }) => {
    const bar = createElement('span', 'bar');
    bar.style.width = `${fraction * 100}%`;
    return createElement(
      'li',
      '',
      createElement('span', '', label),
      createElement('span', 'track', bar),
      createElement('b', '', total),
      createElement('span', 'dim', detail),
    );
  });
  return createElement('ul', 'chart', ...rows);
}
