// The list of earlier tries, each with its verdict.
import { createButton, createElement, createIcon, setChildren } from '../dom';
import type { Send, TriesView, TryRow } from './protocol';

export class TriesSection {
  private readonly list = createElement('ul', 'try-list');
  private readonly rerunOnSave = createElement('input', '');
  private readonly status = createElement('span', 'total');
  private readonly runAll: HTMLButtonElement;
  private isRunning = false;
  readonly root: HTMLElement;

  constructor(private readonly send: Send) {
    this.rerunOnSave.type = 'checkbox';
    this.rerunOnSave.addEventListener('change', () =>
      send({ kind: 'rerun-on-save', isOn: this.rerunOnSave.checked }),
    );
    this.status.role = 'status';
    this.runAll = createButton('link', () =>
      send({ kind: this.isRunning ? 'cancel' : 'run-tries' }),
    );
    const footer = createElement(
      'div',
      'try-actions',
      this.runAll,
      createButton('link', () => send({ kind: 'save-tries' }), 'Save all'),
      createButton('link', () => send({ kind: 'clear-tries' }), 'Clear'),
      createElement('label', 'dim', this.rerunOnSave, 'Rerun on save'),
    );
    const heading = createElement('h2', 'split', 'Tries', this.status);
    this.root = createElement('section', 'tries', heading, this.list, footer);
  }

  draw({ rows, rerunsOnSave }: TriesView): void {
    this.root.hidden = rows.length === 0;
    this.rerunOnSave.checked = rerunsOnSave;
    this.isRunning = rows.some(({ isRunning, isShown }) => isRunning && !isShown);
    setChildren(this.runAll, this.isRunning ? 'Stop' : 'Run all');
    const changed = rows.filter(({ change }) => change !== null).length;
    const status = rows.some(({ isStale, isRunning }) => isStale && !isRunning)
      ? 'may be out of date'
      : changed > 0 && `${changed} changed`;
    if (this.status.textContent !== (status || '')) setChildren(this.status, status);

    // The rows are made anew, so the keyboard's place among them is carried over.
    const getButtons = (): HTMLElement[] => Array.from(this.list.querySelectorAll('button'));
    const focused = getButtons().findIndex((button) => button.matches(':focus'));
    setChildren(this.list, ...rows.map((row) => this.renderRow(row)));
    if (focused >= 0)
      getButtons()
        .slice(0, focused + 1)
        .at(-1)
        ?.focus({ preventScroll: true });
  }

  private renderRow(row: TryRow): HTMLElement {
    const { id, label, context, outcome, detail, change } = row;
    const show = createElement(
      'button',
      'try',
      row.isRunning
        ? createIcon('loading', 'codicon-modifier-spin')
        : createIcon(row.icon, 'toned'),
      createElement(
        'span',
        'try-text',
        createElement('span', 'mono', label),
        createElement('span', 'dim', context),
      ),
      change && createElement('span', 'chip changed', change),
      createElement('span', 'outcome toned', outcome ?? (row.isRunning ? '' : 'no verdict')),
    );
    show.title = [label, context, detail].filter(Boolean).join('\n');
    show.ariaCurrent = String(row.isShown);
    show.addEventListener('click', () => this.send({ kind: 'show-try', id }));
    const remove = createElement('button', 'remove', createIcon('close'));
    remove.ariaLabel = remove.title = 'Remove from the list';
    remove.addEventListener('click', () => this.send({ kind: 'remove-try', id }));
    return createElement('li', row.isStale ? 'quiet' : row.tone, show, remove);
  }
}
