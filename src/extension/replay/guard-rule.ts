// What "Allow this", "Deny this" and "Ask first" do in the replay panel.
import * as vscode from 'vscode';
import { formatPath, getEditedFiles, InputError, type Trace } from '../../engine/index';
import { planGuardRule, type PolicyDecision } from '../../engine/systems/antigravity/index';
import { confirmWarnings } from '../authoring/edit-command';
import type { CoreServices } from '../core-services';
import { escapeLabel, escapeNotification } from '../escape';
import { getUnsavedDocuments } from '../store/workspace-context';
import { openBeside } from './step-actions';

const VERBS: Record<PolicyDecision, string> = { allow: 'Allow', deny: 'Deny', ask: 'Ask about' };

/** Writes the rule and its test, and then calls `replay`, which gives null if it is cancelled. */
export async function addGuardRule(
  { store, editing }: CoreServices,
  trace: Trace,
  decision: PolicyDecision,
  replay: () => Promise<Trace | null>,
): Promise<void> {
  const set = await store.loadForRun();
  const plan = await planGuardRule(trace, decision, set, async (patterns) => {
    const items = patterns.map((pattern) => ({ label: escapeLabel(pattern), pattern }));
    const options = {
      title: `${VERBS[decision]} which command?`,
      placeHolder: 'A rule is about one command of the line',
    };
    return (await vscode.window.showQuickPick(items, options))?.pattern;
  });
  if (!plan) return;
  // A replay reads the saved files, so a rule in an unsaved one would seem to do nothing.
  const unsaved = getEditedFiles(plan).find((path) => getUnsavedDocuments().has(path));
  if (unsaved) {
    const name = formatPath(unsaved, set.context);
    throw new InputError(`${name} has unsaved changes, so no rule was added. Save it first.`);
  }
  const confirmation = { question: `${VERBS[decision]} this call?`, button: 'Add rule' };
  if (!(await confirmWarnings(confirmation, plan.warnings ?? []))) return;
  await editing.apply(plan);
  const outcome = (await replay())?.outcome ?? plan.outcome;
  const { showInformationMessage, showWarningMessage } = vscode.window;
  const [show, message] =
    outcome === plan.outcome
      ? [showInformationMessage, plan.summary]
      : [
          showWarningMessage,
          `${plan.summary} The replay ends in ${outcome}, not ${plan.outcome}, so that test may fail. See which hook decided.`,
        ];
  void show(escapeNotification(message), 'Open policy').then(
    (wanted) => wanted && openBeside(plan.location.path, plan.location),
  );
}
