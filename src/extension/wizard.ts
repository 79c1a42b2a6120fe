// A multi-step Quick Pick with a back button, written as an ordinary async function.
import * as vscode from 'vscode';
import { describeError, EditError } from '../engine/index';
import { escapePrompt } from './escape';

export interface Choice<T> extends vscode.QuickPickItem {
  value: T;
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

  pickMany<T>(placeholder: string, choices: readonly Choice<T>[]): Promise<T[]>;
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

class Wizard implements Prompter {
  private readonly answers: Answer[] = [];
  private step = 0;
  private previousAnswer: string[] | undefined;
  private input: vscode.QuickInput | undefined;

  constructor(private readonly title: string) {}

  async pick<T>(placeholder: string, choices: readonly Choice<T>[]): Promise<T> {
    const [value] = await this.choose(placeholder, choices, false);
    return value as T;
  }

  pickMany<T>(placeholder: string, choices: readonly Choice<T>[]): Promise<T[]> {
    return this.choose(placeholder, choices, true);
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
    canSelectMany: boolean,
  ): Promise<T[]> {
    return this.ask((accept, previous) => {
      const picker = vscode.window.createQuickPick<Choice<T>>();
      const matching = { matchOnDescription: true, matchOnDetail: true };
      Object.assign(picker, { placeholder, canSelectMany, items, ...matching });
      const marked = items.filter((item) => previous?.includes(getItemKey(item)) ?? item.picked);
      if (marked.length > 0) picker[canSelectMany ? 'selectedItems' : 'activeItems'] = marked;
      picker.onDidAccept(() => {
        const chosen = picker.selectedItems;
        if (chosen.length === 0 && !canSelectMany) return;
        accept({
          value: chosen.map(({ value }) => value),
          shown: chosen.map(getItemKey),
        });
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
