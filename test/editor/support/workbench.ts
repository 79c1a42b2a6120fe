import { expect, type Locator } from '@playwright/test';
import { EditorWindow } from './window';

const readAriaLabels = (rows: Locator) =>
  rows.evaluateAll((all) => all.map((row) => row.getAttribute('aria-label') ?? ''));

const appearsSoon = (part: Locator) =>
  part
    .first()
    .waitFor({ timeout: 4000 })
    .then(
      () => true,
      () => false,
    );

/** What a user does in a window and sees there. Readers don't wait: wrap them in `poll`. */
export class Workbench extends EditorWindow {
  /** Waits for the command to end, so use `begin` for one that asks a question. */
  command<Result = unknown>(id: string, ...args: unknown[]) {
    return this.api(
      (vscode, id, args) => vscode.commands.executeCommand<Result>(id, ...args),
      id,
      args,
    );
  }

  /** Starts a command, and leaves it running. */
  begin(id: string, ...args: unknown[]) {
    void this.command(id, ...args);
  }

  /** Opens a file, with the cursor just after the first occurrence of `after`. */
  async open(name: string, { after = '' } = {}) {
    await this.api(
      async (vscode, path, after) => {
        const document = await vscode.workspace.openTextDocument(path);
        const offset = document.getText().indexOf(after);
        if (offset < 0) throw new Error(`${path} does not contain ${after}`);
        const cursor = document.positionAt(offset + after.length);
        const selection = new vscode.Range(cursor, cursor);
        await vscode.window.showTextDocument(document, { selection, preview: false });
      },
      this.path(name),
      after,
    );
  }

  activeText() {
    return this.api((vscode) => vscode.window.activeTextEditor?.document.getText() ?? '');
  }

  /** Runs a command by its title, for a test of the palette. Others use `command` or `begin`. */
  async palette(title: string) {
    await this.command('workbench.action.quickOpen', `>${title}`);
    await this.pick(title);
  }

  /** Starts "Replay event", and picks these rows in turn. */
  async replay(...picks: string[]) {
    this.begin('hookbench.replayEvent');
    for (const text of picks) await this.pick(text);
  }

  /** Clicks the first Quick Pick row with this text. In a long list, `type` first. */
  async pick(text: string | RegExp) {
    await this.quickPickRows.filter({ hasText: text }).first().click();
  }

  /** The Quick Pick's rows, one a line. */
  async picks() {
    const labels = await readAriaLabels(this.quickPickRows);
    return labels.map((label) => label.replaceAll('\n', ' ')).join('\n');
  }

  /** Ends a Quick Pick that takes several rows. */
  async acceptPicks() {
    await this.quickInput.getByRole('button', { name: 'OK' }).click();
  }

  async goBack() {
    await this.quickInput.getByRole('button', { name: /^Back/ }).click();
  }

  /** Waits for a Quick Pick or an input box with this placeholder, prompt or refusal. */
  async question(text: string) {
    const message = this.quickInput.locator('.quick-input-message', { hasText: text });
    await this.quickInput.getByPlaceholder(text).or(message).first().waitFor();
  }

  /** Fills the open Quick Pick's or input box's field. */
  async type(text: string) {
    await this.page.locator('.quick-input-box input').fill(text);
  }

  async answer(question: string, text: string) {
    await this.question(question);
    await this.type(text);
    await this.page.keyboard.press('Enter');
  }

  /** Waits for a dialog that says this, and presses one of its buttons. */
  async confirm(says: RegExp, button: string) {
    const dialog = this.page.locator('.monaco-dialog-box');
    await expect(dialog).toHaveText(says, { useInnerText: true });
    await dialog.getByRole('button', { name: button, exact: true }).click();
  }

  async contextMenu(row: Locator, name: string | RegExp) {
    await row.click({ button: 'right' });
    // A menu ignores a click that comes just after it has opened, but not a key.
    await this.page.getByRole('menuitem', { name }).hover();
    await this.page.keyboard.press('Enter');
  }

  /** Clicks one of the buttons that a row shows under the pointer. */
  async inlineAction(row: Locator, name: string | RegExp) {
    await row.hover();
    await row.getByRole('button', { name }).click();
  }

  /** Rests the pointer on a row that has a finding, which shows its tooltip. */
  async hoverMarkedRow(row: Locator) {
    // The editor fetches a row's colour after the row, and drops a pending tooltip as it applies it.
    await row.locator('.monaco-icon-label[class*="monaco-decoration"] .label-name').hover();
  }

  async expandRow(text: string) {
    await this.row(text).click();
    await this.page.keyboard.press('ArrowRight');
  }

  /** Shows an activity-bar container, by the start of its title. */
  async showContainer(title: string) {
    const icon = this.page.locator(`a.action-label[aria-label^="${title}"]`);
    const tab = this.page.locator('.activitybar .action-item', { has: icon }).first();
    if ((await tab.getAttribute('aria-expanded')) === 'true') return;
    await tab.click();
    // The icon's hover would cover rows of the side bar.
    await this.page.mouse.move(0, 0);
  }

  /** A view in the side bar by its title, or the whole side bar. */
  view(title?: string) {
    const sideBar = this.page.locator('.part.sidebar');
    if (!title) return sideBar;
    return sideBar.locator('.pane', { has: this.page.locator('h3.title', { hasText: title }) });
  }

  row(text: string | RegExp, view?: string) {
    return this.view(view).getByRole('treeitem').filter({ hasText: text }).first();
  }

  /** The rows on screen, two spaces a level: `[x] label`, or `[x] label (description)`. */
  tree(view?: string, { descriptions = false } = {}) {
    return this.view(view)
      .getByRole('treeitem')
      .evaluateAll((rows, descriptions) => {
        const lines = rows.map((row) => {
          const indent = '  '.repeat(Number(row.getAttribute('aria-level')) - 1);
          const checked = row.querySelector('[role=checkbox]')?.getAttribute('aria-checked');
          const box = checked ? `[${checked === 'true' ? 'x' : ' '}] ` : '';
          const label = (row.querySelector('.label-name') ?? row).textContent;
          const detail = descriptions && row.querySelector('.label-description')?.textContent;
          const text = `${indent}${box}${label}${detail ? ` (${detail})` : ''}`;
          // A list recycles its rows, so the document's order is not the screen's.
          return { top: row.getBoundingClientRect().top, text };
        });
        return lines
          .sort((a, b) => a.top - b.top)
          .map(({ text }) => text)
          .join('\n');
      }, descriptions);
  }

  /** Shows the Problems panel, and gives each problem as a screen reader would say it. */
  async problems() {
    await this.command('workbench.panel.markers.view.focus');
    return readAriaLabels(this.page.locator('.markers-panel .monaco-list-row[aria-level="2"]'));
  }

  /** Asks for completions at the cursor, and gives the labels on screen, if any appear soon. */
  async completions() {
    const labels = this.page.locator('.suggest-widget.visible .monaco-list-row .label-name');
    await this.command('hideSuggestWidget');
    await this.command('editor.action.triggerSuggest');
    return (await appearsSoon(labels)) ? labels.allTextContents() : [];
  }

  /** Asks for the hover at the cursor, and gives its text, if it appears soon. */
  async hoverText() {
    const hover = this.page.locator('.monaco-hover:visible', { hasNotText: 'Loading...' }).first();
    await this.command('editor.action.hideHover');
    await this.command('editor.action.showHover');
    return (await appearsSoon(hover)) ? hover.innerText() : '';
  }

  /** Chooses from the light bulb's menu. The finding must be there already. */
  async quickFix(title: RegExp) {
    const row = this.page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
    await this.command('editor.action.quickFix');
    await row.waitFor();
    // A layer over the menu swallows the pointer's first move.
    while (!(await row.getAttribute('class'))?.includes('focused')) {
      await this.page.keyboard.press('ArrowDown');
    }
    await this.page.keyboard.press('Enter');
  }

  get lenses() {
    return this.page.locator('.codelens-decoration a:visible');
  }

  /** Ctrl-clicks a link in the editor, which replaces the link's element once the key is down. */
  async followLink(text: string) {
    await this.page.keyboard.down('ControlOrMeta');
    const link = this.page.locator('.detected-link, .detected-link-active', { hasText: text });
    await link.first().hover({ force: true });
    await this.page.locator('.detected-link-active', { hasText: text }).click();
    await this.page.keyboard.up('ControlOrMeta');
  }

  /** One a line. */
  async notifications() {
    return (await this.page.locator('.notification-list-item-message').allTextContents()).join(
      '\n',
    );
  }

  /** The content of the webview that is showing. */
  webview() {
    return this.page
      .locator('iframe.webview.ready:visible')
      .contentFrame()
      .frameLocator('#active-frame');
  }

  webviewText(selector: string) {
    return this.webview().locator(selector).first().innerText();
  }

  /** A field of the replay panel's form. */
  field(name: string) {
    return this.webview().getByLabel(name, { exact: true });
  }

  /** Unfolds the replay panel's raw JSON, and gives its text area. */
  async rawPayload() {
    const payload = this.field('Payload');
    const summary = this.webview().locator('summary', { hasText: 'Raw JSON' });
    await summary.waitFor();
    if (!(await payload.isVisible())) await summary.click();
    return payload;
  }

  get verdict() {
    return this.webview().locator('.verdict').first();
  }

  async screenshot(path: string) {
    await this.page.screenshot({ path });
  }

  private get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  private get quickPickRows() {
    return this.page.locator('.quick-input-list .monaco-list-row:visible');
  }
}
