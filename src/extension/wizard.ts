// A multi-step Quick Pick with a back button, written as an ordinary async function.
import * as vscode from 'vscode';
import { describeError, EditError, InputError, quote } from '../engine/index';
import { escapePrompt } from './escape';
import { resolveTypedChoice } from './typed-choice';

export interface Choice<T> extends vscode.QuickPickItem {
  value: T;
  /** What may be typed to choose it from a list with checkboxes. By default, its label. */
  names?: readonly string[];
}

export interface PickManyOptions<T> {
  /** Why nothing ticked is no answer. Without it, that is an answer. */
  whenEmpty?: string;
  /** The value of typed text that names no choice. It throws if the text is invalid. */
  parseText?: (text: string) => T;
}

export interface TextQuestion {
  prompt: string;
  placeholder?: string;
  value?: string;
  /** Returns an error message, or null if the text is valid. */
  validate?: (text: string) => string | null | Promise<string | null>;
}

/**
 * Each call is one step. A choice with `picked` starts out highlighted or ticked. Escape any user
 * text in a label with `escapeLabel`.
 */
export interface Prompter {
  pick<T>(placeholder: string, choices: readonly Choice<T>[]): Promise<T>;

  /** Enter also takes what was typed since the last tick. */
  pickMany<T>(
    placeholder: string,
    choices: readonly Choice<T>[],
    options?: PickManyOptions<T>,
  ): Promise<T[]>;
  /** A pick whose choices depend on the typed text. Each list must start with a separator. */
  search<T>(placeholder: string, getChoices: (text: string) => Choice<T>[]): Promise<T>;
  text(question: TextQuestion): Promise<string>;
  /** Opens the editor's file dialog. Closing it goes back a step. */
  file(options: vscode.OpenDialogOptions): Promise<string>;
}

/** A heading in a list of choices. It can't be picked. */
export function createSeparator(label: string): Choice<never> {
  return { label, kind: vscode.QuickPickItemKind.Separator } as Choice<never>;
}

/** For `validate`: the message that `attempt` throws, or null if it succeeds. */
export async function getValidationError(attempt: () => unknown): Promise<string | null> {
  try {
    await attempt();
    return null;
  } catch (error) {
    if (!(error instanceof EditError)) return describeError(error);
    return error.reason.charAt(0).toUpperCase() + error.reason.slice(1);
  }
}

class StepCancelled extends Error {
  constructor(readonly isBack: boolean) {
    super('The user left this step');
  }
}

/**
 * Asks a series of questions. Returns undefined if the user cancels. Going back runs `flow` again
 * with the earlier answers, so it must have no side effects.
 */
export async function runWizard<T>(
  title: string,
  flow: (ask: Prompter) => Promise<T>,
): Promise<T | undefined> {
  const wizard = new Wizard(title);
  try {
    for (;;) {
      try {
        return await flow(wizard);
      } catch (error) {
        if (!(error instanceof StepCancelled)) throw error;
        if (!error.isBack) return undefined;
        wizard.goBack();
      }
    }
  } finally {
    wizard.close();
  }
}

interface Answer {
  value: unknown;
  /** The labels or the text, to show again after going back. */
  shown: string[];
  /** A dialog has no back button, so going back passes over it. */
  isDialog?: boolean;
}

function getItemKey({ label, description }: vscode.QuickPickItem): string {
  return `${label}\n${description}`;
}

/** Throws if the typed text doesn't settle on a choice. */
function getTypedChoices<T>(
  { value, items, activeItems }: vscode.QuickPick<Choice<T>>,
  { parseText }: PickManyOptions<T>,
): Choice<T>[] {
  const text = value.trim();
  if (text === '') return [];
  const getNames = ({ names, label }: Choice<T>): readonly string[] => names ?? [label];
  const typed = resolveTypedChoice(text, items, getNames);
  if (typed.kind === 'item') return [typed.item];
  if (typed.kind === 'ambiguous') {
    const highlighted = resolveTypedChoice(text, activeItems, getNames);
    if (highlighted.kind === 'item') return [highlighted.item];
    throw new InputError(typed.message);
  }
  if (!parseText) throw new InputError(`Nothing here is named ${quote(text)}.`);
  return [{ label: text, value: parseText(text) }];
}

class Wizard implements Prompter {
  private readonly answers: Answer[] = [];
  private step = 0;
  private previousAnswer: string[] | undefined;
  private input: vscode.QuickInput | undefined;

  constructor(private readonly title: string) {}

  async pick<T>(placeholder: string, choices: readonly Choice<T>[]): Promise<T> {
    const [value] = await this.choose(placeholder, choices, null);
    return value as T;
  }

  pickMany<T>(
    placeholder: string,
    choices: readonly Choice<T>[],
    options: PickManyOptions<T> = {},
  ): Promise<T[]> {
    return this.choose(placeholder, choices, options);
  }

  search<T>(placeholder: string, getChoices: (text: string) => Choice<T>[]): Promise<T> {
    return this.ask((accept, previous) => {
      const picker = vscode.window.createQuickPick<Choice<T>>();
      // The editor reports a choice by its index. With its own filter and sorting off, an Enter
      // that comes before the list is redrawn still means the first choice for the whole text.
      Object.assign(picker, { placeholder, sortByLabel: false });
      const list = (text: string): void => {
        picker.items = getChoices(text).map((choice) => ({ ...choice, alwaysShow: true }));
      };
      list('');
      const marked = picker.items.filter((item) => previous?.includes(getItemKey(item)));
      if (marked.length > 0) picker.activeItems = marked;
      picker.onDidChangeValue(list);
      picker.onDidAccept(() => {
        const [chosen] = picker.selectedItems;
        if (chosen) accept({ value: chosen.value, shown: [getItemKey(chosen)] });
      });
      return picker;
    });
  }

  text({ prompt, placeholder, value = '', validate }: TextQuestion): Promise<string> {
    return this.ask((accept, previous) => {
      const box = vscode.window.createInputBox();
      Object.assign(box, {
        prompt: escapePrompt(prompt),
        placeholder,
        value: previous?.[0] ?? value,
      });
      box.onDidChangeValue(() => (box.validationMessage = undefined));
      box.onDidAccept(async () => {
        const typed = box.value;
        const problem = await validate?.(typed);
        if (problem) box.validationMessage = escapePrompt(problem);
        else accept({ value: typed, shown: [typed] });
      });
      return box;
    });
  }

  async file(options: vscode.OpenDialogOptions): Promise<string> {
    const step = this.step++;
    if (!this.answers[step]) {
      this.close();
      const [chosen] = (await vscode.window.showOpenDialog(options)) ?? [];
      if (!chosen) throw new StepCancelled(true);
      this.answers[step] = { value: chosen.fsPath, shown: [], isDialog: true };
    }
    return this.answers[step].value as string;
  }

  goBack(): void {
    if (this.answers.at(-1)?.isDialog) this.answers.pop();
    this.previousAnswer = this.answers.pop()?.shown;
    this.step = 0;
  }

  close(): void {
    this.input?.dispose();
    this.input = undefined;
  }

  private choose<T>(
    placeholder: string,
    items: readonly Choice<T>[],
    many: PickManyOptions<T> | null,
  ): Promise<T[]> {
    const canSelectMany = many !== null;
    return this.ask((accept, previous) => {
      const picker = vscode.window.createQuickPick<Choice<T>>();
      const matching = { matchOnDescription: true, matchOnDetail: true };
      Object.assign(picker, { placeholder, canSelectMany, items, ...matching });
      const marked = items.filter((item) => previous?.includes(getItemKey(item)) ?? item.picked);
      if (marked.length > 0) picker[canSelectMany ? 'selectedItems' : 'activeItems'] = marked;
      let tickedWhenTyped = picker.selectedItems;
      picker.onDidChangeValue(() => {
        tickedWhenTyped = picker.selectedItems;
        picker.title = this.title;
      });
      picker.onDidAccept(() => {
        const ticked = picker.selectedItems;
        const wasFilter =
          ticked.length !== tickedWhenTyped.length ||
          ticked.some((it) => !tickedWhenTyped.includes(it));
        try {
          const typed = many && !wasFilter ? getTypedChoices(picker, many) : [];
          const chosen = [...new Set([...ticked, ...typed])];
          if (chosen.length === 0 && many?.whenEmpty) throw new InputError(many.whenEmpty);
          if (chosen.length === 0 && !many) return;
          accept({ value: chosen.map(({ value }) => value), shown: chosen.map(getItemKey) });
        } catch (error) {
          // A Quick Pick has no place for a message but its title.
          picker.title = `${this.title}: ${describeError(error)}`;
        }
      });
      return picker;
    });
  }

  private async ask<T>(
    create: (
      accept: (answer: Answer) => void,
      previous?: string[],
    ) => vscode.InputBox | vscode.QuickPick<Choice<unknown>>,
  ): Promise<T> {
    const step = this.step++;
    this.answers[step] ??= await new Promise<Answer>((accept, reject) => {
      const input = create(accept, this.previousAnswer);
      this.previousAnswer = undefined;
      const buttons = step > 0 ? [vscode.QuickInputButtons.Back] : [];
      Object.assign(input, { title: this.title, buttons, ignoreFocusOut: true });
      input.onDidTriggerButton(() => reject(new StepCancelled(true)));
      input.onDidHide(() => reject(new StepCancelled(false)));
      // The previous step is closed only after this one shows, so that the picker doesn't flicker.
      input.show();
      this.close();
      this.input = input;
    });
    return this.answers[step].value as T;
  }
}
