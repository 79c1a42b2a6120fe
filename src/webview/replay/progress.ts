// The handlers of a replay that is still running, or that was cancelled.
import { createElement, createIcon, setChildren } from '../dom';
import { renderField, renderLinkedText } from './output';
import type { RunningStep, Send } from './protocol';

const ICONS = { running: 'loading', finished: 'circle-filled', cancelled: 'debug-stop' };
const TICK_MS = 100;

export class ProgressSection {
  readonly root = createElement('ol', 'timeline progress');
  private timer: number | undefined;

  constructor(private readonly send: Send) {
    this.root.hidden = true;
  }

  draw(steps: readonly RunningStep[]): void {
    const drawnAt = performance.now();
    const rows = steps.map((step) => this.renderRow(step));
    const tick = (): void => rows.forEach((row) => row.tick(performance.now() - drawnAt));
    setChildren(this.root, ...rows.map(({ node }) => node)).hidden = rows.length === 0;
    for (const output of this.root.querySelectorAll('pre')) output.scrollTop = output.scrollHeight;
    tick();
    window.clearInterval(this.timer);
    if (steps.some(({ state }) => state === 'running'))
      this.timer = window.setInterval(tick, TICK_MS);
  }

  private renderRow({ hook, state, elapsedMs, timeout, excerpts }: RunningStep): {
    node: HTMLElement;
    tick(sinceMs: number): void;
  } {
    const isRunning = state === 'running';
    const [clock, bar] = [createElement('span', 'duration dim'), createElement('span', 'bar')];
    const fields = excerpts.flatMap((excerpt) =>
      renderField(
        excerpt.title,
        createElement('pre', 'well', ...renderLinkedText(excerpt, this.send)),
      ),
    );
    const heading = createElement(
      'div',
      'progress-row',
      createIcon(ICONS[state], isRunning ? 'codicon-modifier-spin' : 'dim'),
      createElement('span', 'name', createElement('strong', '', hook), !isRunning && state),
      clock,
      isRunning && timeout && createElement('span', 'track', bar),
    );
    const body =
      fields.length > 0 &&
      createElement('div', 'step-body', createElement('dl', 'fields', ...fields));
    const limit = state === 'finished' ? '' : timeout ? ` of ${timeout.text}` : ', no timeout';
    return {
      node: createElement('li', 'step', heading, body),
      tick: (sinceMs) => {
        const ms = elapsedMs + (isRunning ? sinceMs : 0);
        clock.textContent = `${(ms / 1000).toFixed(1)} s${limit}`;
        if (timeout) bar.style.width = `${Math.min(1, ms / timeout.ms) * 100}%`;
      },
    };
  }
}
