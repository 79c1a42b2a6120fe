// The event as a form: a tool picker, a field for each argument, and the raw JSON, folded.
import type { JsonObject } from '../../engine/index';
import { createElement, createIcon, setChildren, type Child } from '../dom';
import { getCall, getFields, parsePayload, setField, setTool, type Field } from './form-model';
import type { Draft, FormSpec, PanelState } from './protocol';

const RUN_KEYS = navigator.userAgent.includes('Mac') ? '⌘ Enter' : 'Ctrl+Enter';
const PLACEHOLDERS: Partial<Record<Field['type'], string>> = { list: 'one on each line' };

let fieldCount = 0;

interface FormListeners {
  onRun(): void;
  onEdit(): void;
}

/** Lives as long as the page, so that a redraw keeps the cursor and what has been typed. */
export class EventForm {
  private readonly tool = createElement('select', 'mono');
  private readonly toolRow = createField('Tool', this.tool);
  private readonly shown = createElement('div', 'form-fields');
  private readonly folded = createElement('div', 'form-fields compact');
  private readonly moreTitle = createElement('span', '');
  private readonly more = createFold(this.moreTitle, this.folded);
  private readonly fieldset = createElement('fieldset', '', this.toolRow, this.shown);
  private readonly raw = createElement('textarea', '');
  private readonly rawFold = createFold(
    'Raw JSON',
    this.raw,
    createElement('p', 'dim', `${RUN_KEYS} runs it.`),
  );
  private readonly hint = createElement('p', 'hint dim');
  private readonly error = createElement('p', 'payload-error bad toned');
  private readonly fieldErrors = new Map<Field, string>();
  private spec: FormSpec = { callField: null, tools: [], eventFields: [] };
  private serial: number | null = null;
  private isPathTyped = false;
  private isEditedSinceRun = false;
  readonly root: HTMLElement;

  constructor(private readonly listeners: FormListeners) {
    this.raw.ariaLabel = 'Payload';
    this.raw.spellcheck = false;
    this.error.role = 'alert';
    const folds = createElement('div', 'folds', this.more, this.rawFold);
    this.root = createElement('section', 'form', this.fieldset, this.hint, this.error, folds);
    this.root.addEventListener('keydown', (key) => this.handleKey(key));
    this.tool.addEventListener('change', () => {
      this.setPayload(setTool(this.payload, this.tool.value, this.spec));
      this.drawFields();
      this.reportEdit();
    });
    this.raw.addEventListener('input', () => {
      this.isPathTyped = false;
      this.drawFields();
      this.reportEdit();
    });
  }

  get draft(): Draft {
    const [error = null] = this.fieldErrors.values();
    return { text: this.raw.value, isPathTyped: this.isPathTyped, error };
  }

  /** Selects the text that was typed, so that typing again replaces it. */
  markRun(): void {
    this.isEditedSinceRun = false;
    if (document.activeElement === this.mainInput) this.selectMain();
  }

  draw({ serial, origin, payload, draft, form, payloadError }: PanelState): void {
    const isFirst = this.serial === null;
    // The answer to a run must not replace what has been typed since.
    const keepsText = origin === 'rerun' || (origin === 'form' && this.isEditedSinceRun);
    if (isFirst || (serial !== this.serial && !keepsText)) {
      const text = draft?.text ?? payload;
      const hadFocus = document.hasFocus() && document.activeElement === this.mainInput;
      const isSame = text === this.raw.value && JSON.stringify(form) === JSON.stringify(this.spec);
      this.spec = form;
      this.isPathTyped = draft?.isPathTyped ?? false;
      if (!isSame || this.fieldErrors.size > 0) {
        this.raw.value = text;
        this.drawFields();
      }
      if (!this.mainInput || this.fieldset.disabled) this.rawFold.open = true;
      if (origin === 'command' || hadFocus) this.selectMain();
    }
    this.serial = serial;
    const isRawInvalid = payloadError !== null && this.fieldErrors.size === 0;
    this.raw.ariaInvalid = String(isRawInvalid);
    if (isRawInvalid) this.rawFold.open = true;
    if (this.error.textContent === (payloadError ?? '')) return;
    setChildren(this.error, payloadError);
    if (payloadError) this.error.scrollIntoView({ block: 'nearest' });
  }

  private get payload(): JsonObject {
    return parsePayload(this.raw.value) ?? {};
  }

  private get mainInput(): HTMLElement | null {
    return this.shown.querySelector('textarea, select');
  }

  private selectMain(): void {
    const input = this.mainInput;
    (input ?? this.raw).focus({ preventScroll: true });
    if (input instanceof HTMLTextAreaElement) input.select();
  }

  private setPayload(payload: JsonObject): void {
    this.raw.value = JSON.stringify(payload, null, 2);
  }

  private reportEdit(): void {
    this.isEditedSinceRun = true;
    this.raw.ariaInvalid = 'false';
    setChildren(this.error);
    this.listeners.onEdit();
  }

  private handleKey(key: KeyboardEvent): void {
    if (key.key !== 'Enter' || key.isComposing || key.shiftKey) return;
    const isField = key.target instanceof HTMLTextAreaElement && key.target !== this.raw;
    if (!isField && !key.ctrlKey && !key.metaKey) return;
    key.preventDefault();
    key.stopPropagation();
    this.listeners.onRun();
  }

  private drawFields(): void {
    const payload = parsePayload(this.raw.value);
    this.fieldErrors.clear();
    this.fieldset.disabled = this.folded.inert = payload === null;
    if (!payload) return;
    this.drawTools(getCall(payload, this.spec)?.name ?? null);
    const fields = getFields(payload, this.spec);
    const isShown = (field: Field): boolean =>
      field === fields[0] ||
      (field.type !== 'number' && field.type !== 'boolean' && !field.isOptional);
    const render = (field: Field): HTMLElement =>
      createField(field.label, this.createInput(field, field === fields[0]));
    const others = fields.filter((field) => !isShown(field));
    setChildren(this.shown, ...fields.filter(isShown).map(render));
    setChildren(this.folded, ...others.map(render));
    const isCall = this.spec.callField !== null;
    const noun = `${isCall ? 'argument' : 'field'}${others.length > 1 ? 's' : ''}`;
    setChildren(this.moreTitle, `${others.length} more ${noun}`);
    setChildren(this.hint, `Enter runs your hooks${isCall ? ', never the call itself' : ''}.`);
    this.hint.hidden = fields.length === 0;
    this.more.hidden = others.length === 0;
  }

  private drawTools(current: string | null): void {
    const { tools } = this.spec;
    this.toolRow.hidden = current === null;
    const createGroup = (label: string, isCurrent: boolean): Child => {
      const options = tools
        .filter((tool) => tool.isCurrent === isCurrent)
        .map(({ name, summary }) => Object.assign(new Option(name, name), { title: summary }));
      return (
        options.length > 0 && Object.assign(createElement('optgroup', '', ...options), { label })
      );
    };
    setChildren(
      this.tool,
      current !== null &&
        !tools.some(({ name }) => name === current) &&
        new Option(current, current),
      createGroup('Tools', true),
      createGroup('Not sent by this version', false),
    ).value = current ?? '';
  }

  private createInput(field: Field, isMain: boolean): HTMLElement {
    const placeholder = PLACEHOLDERS[field.type] ?? (field.isOptional ? 'not sent' : '');
    const input =
      field.type === 'boolean'
        ? createElement(
            'select',
            'mono',
            new Option('not sent', ''),
            new Option('true'),
            new Option('false'),
          )
        : Object.assign(createElement('textarea', ''), { rows: 1, spellcheck: false, placeholder });
    input.value = field.text;
    input.addEventListener('input', () => {
      const result = setField(this.payload, field, input.value);
      input.ariaInvalid = String(typeof result === 'string');
      if (typeof result === 'string') this.fieldErrors.set(field, result);
      else {
        this.fieldErrors.delete(field);
        this.setPayload(result);
      }
      this.isPathTyped ||= isMain;
      this.reportEdit();
    });
    return input;
  }
}

function createField(title: string, input: HTMLElement): HTMLElement {
  input.id = `field-${fieldCount++}`;
  const label = Object.assign(createElement('label', 'dim', title), { htmlFor: input.id });
  return createElement('div', 'form-field', label, input);
}

function createFold(title: Child, ...content: Child[]): HTMLDetailsElement {
  const summary = createElement('summary', 'dim', createIcon('chevron-right', 'twisty'), title);
  return createElement('details', '', summary, ...content);
}
