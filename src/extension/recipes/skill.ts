import * as vscode from 'vscode';
import {
  describeSkill,
  getSkillDestinations,
  planAddSkill,
} from '../../engine/systems/antigravity/index';
import { askForLocation } from '../authoring/ask-location';
import { escapeNotification } from '../escape';
import type { Services } from '../services';
import { runWizard } from '../wizard';

export async function addSkill({ store, editing }: Services): Promise<void> {
  const context = store.getContext();
  const chosen = await runWizard("Add the agent's skill", (ask) =>
    askForLocation(ask, getSkillDestinations(context), {}, context),
  );
  if (!chosen) return;
  const plan = planAddSkill(chosen.path, context);
  await editing.apply(plan);
  await editing.reveal(plan.path);
  if (plan.state !== 'missing')
    void vscode.window.showInformationMessage(escapeNotification(describeSkill(plan, context)));
}
