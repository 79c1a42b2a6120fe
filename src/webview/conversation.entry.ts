import './base.css';
import { connect } from './connection';
import './conversation/conversation.css';
import type { RowList, RowView, SummaryRequest, SummaryState } from './conversation/protocol';
import { button, element, fill, icon, type Child } from './dom';

const send = connect<SummaryState, SummaryRequest>(draw);
const title = element('h1', '');
const main = element('main', '');
const header = element(
  'header',
  '',
  title,
  element(
    'div',
    'buttons',
    button('primary', () => send({ kind: 'run', asksForEvents: false }), icon('play'), 'Run again'),
    button(
      'secondary',
      () => send({ kind: 'run', asksForEvents: true }),
      icon('checklist'),
      'Choose events…',
    ),
    button('secondary', () => send({ kind: 'open-text' }), icon('output'), 'Open as text'),
  ),
);

function draw(state: SummaryState): void {
  if (!main.isConnected) document.body.append(header, main);
  fill(title, state.title);
  fill(
    main,
    renderOverview(state),
    ...state.lists.map((list) => renderRowList(list, list.tone !== 'quiet')),
    state.times.length > 0 && renderSection('Time that each hook adds', renderTimeChart(state)),
    state.notes.length > 0 &&
      renderSection(
        'Notes',
        element('ul', 'remarks', ...state.notes.map((text) => element('li', '', text))),
      ),
    state.all.total > 0 && renderRowList(state.all, false),
  );
}

function renderSection(heading: string, ...body: Child[]): HTMLElement {
  return element('section', '', element('h2', '', heading), ...body);
}

function renderOverview({ headline, differs, scope, outcomes }: SummaryState): HTMLElement {
  const shares = outcomes.map(({ times, tone }) => {
    const share = element('span', tone);
    share.style.flexGrow = String(times);
    return share;
  });
  const counts = outcomes.map(({ name, times, tone }) =>
    element('li', tone, element('b', 'toned', String(times)), ` ${name}`),
  );
  const card = element(
    'div',
    `overview ${differs ? 'caution' : 'good'}`,
    element('p', 'headline', icon(differs ? 'diff' : 'pass', 'toned'), headline),
    element('p', 'dim', scope),
    outcomes.length > 0 && element('div', 'shares', ...shares),
    element('ul', 'counts', ...counts),
  );
  card.role = 'status';
  return card;
}

function renderRowList(
  { title, explanation, tone, rows, total }: RowList,
  isOpen: boolean,
): HTMLElement {
  const details = element(
    'details',
    '',
    element(
      'summary',
      tone,
      icon('chevron-right', 'twisty dim'),
      element('h2', 'toned', `${title} (${total})`),
      element('span', 'dim', explanation),
    ),
    element('ol', 'rows', ...rows.map((row) => element('li', '', renderRow(row)))),
    total > rows.length &&
      element(
        'p',
        'dim',
        `The first ${rows.length} are listed. "hookbench replay --conversation" lists them all.`,
      ),
  );
  details.open = isOpen;
  return details;
}

function renderRow({ index, outcome, tone, name, detail, reason, hasTrace }: RowView): HTMLElement {
  const row = element(
    'button',
    `row ${tone}`,
    element('span', 'number dim', `#${index + 1}`),
    element('span', 'outcome mono toned', outcome),
    element(
      'span',
      'call',
      element('span', 'dim', `${name} `),
      element('span', 'mono', detail),
      reason && element('span', 'reason dim', reason),
    ),
    hasTrace && icon('chevron-right', 'dim'),
  );
  row.disabled = !hasTrace;
  row.title = hasTrace
    ? 'Open its trace'
    : 'The conversation is too long for every trace to be kept';
  row.addEventListener('click', () => send({ kind: 'open-trace', index }));
  return row;
}

function renderTimeChart({ times }: SummaryState): HTMLElement {
  const rows = times.map(({ hook, share, total, detail }) => {
    const bar = element('span', 'bar');
    bar.style.width = `${share * 100}%`;
    return element(
      'li',
      '',
      element('span', '', hook),
      element('span', 'track', bar),
      element('b', '', total),
      element('span', 'dim', detail),
    );
  });
  return element('ul', 'chart', ...rows);
}
