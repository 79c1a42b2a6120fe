import { button, element, fill, icon } from '../dom';
import type { PanelState } from './protocol';

const RUN_KEYS = navigator.userAgent.includes('Mac') ? '⌘ Enter' : 'Ctrl+Enter';
const MAX_ROWS = 26;

/** Lives as long as the page, so that a redraw keeps the cursor and what has been typed. */
export class PayloadEditor {
  private readonly area = element('textarea', '');
  private readonly error = element('p', 'payload-error bad toned');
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
    const start = button('secondary', run, icon('play'), 'Run this payload');
    const footer = element('div', 'buttons', start, element('span', 'dim', RUN_KEYS));
    const heading = element('h2', '', 'Payload');
    this.root = element('section', 'payload', heading, this.area, this.error, footer);
  }

  get text(): string {
    return this.area.value;
  }

  draw({ serial, payload, payloadError, phase }: PanelState): void {
    if (serial !== this.serial) {
      if (this.area.value !== payload) this.area.value = payload;
      this.area.rows = Math.max(6, payload.split('\n', MAX_ROWS).length + 2);
      if (phase === 'draft') this.area.focus();
    }
    this.serial = serial;
    this.area.ariaInvalid = String(payloadError !== null);
    fill(this.error, payloadError);
    if (payloadError) this.error.scrollIntoView({ block: 'nearest' });
  }
}
