import { createButton, createElement, setChildren, createIcon } from '../dom';
import type { PanelState } from './protocol';

const RUN_KEYS = navigator.userAgent.includes('Mac') ? '⌘ Enter' : 'Ctrl+Enter';
const MAX_ROWS = 26;

/** Lives as long as the page, so that a redraw keeps the cursor and what has been typed. */
export class PayloadEditor {
  private readonly area = createElement('textarea', '');
  private readonly error = createElement('p', 'payload-error bad toned');
  private serial: number | null = null;
  readonly root: HTMLElement;

  constructor(run: () => void) {
    this.area.ariaLabel = 'Payload';
    this.area.spellcheck = false;
    this.error.role = 'alert';
    this.area.addEventListener('keydown', (key) => {
      if (key.key !== 'Enter' || !(key.ctrlKey || key.metaKey)) return;
      key.preventDefault();
      key.stopPropagation();
      run();
    });
    const start = createButton('secondary', run, createIcon('play'), 'Run this payload');
    const footer = createElement('div', 'buttons', start, createElement('span', 'dim', RUN_KEYS));
    const heading = createElement('h2', '', 'Payload');
    this.root = createElement('section', 'payload', heading, this.area, this.error, footer);
  }

  get text(): string {
    return this.area.value;
  }

  draw({ serial, payload, payloadError, phase }: PanelState): void {
    if (serial !== this.serial) {
      if (this.area.value !== payload) this.area.value = payload;
      this.area.rows = Math.max(6, payload.split('\n', MAX_ROWS).length + 2);
      if (phase === 'editing') this.area.focus();
    }
    this.serial = serial;
    this.area.ariaInvalid = String(payloadError !== null);
    setChildren(this.error, payloadError);
    if (payloadError) this.error.scrollIntoView({ block: 'nearest' });
  }
}
