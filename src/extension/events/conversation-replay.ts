// The "What would my hooks have done?" command: choose, confirm, replay, then show the summary.
import * as vscode from 'vscode';
import {
  formatCount,
  formatList,
  InputError,
  planEvent,
  truncate,
  type HookSet,
} from '../../engine/index';
import {
  antigravity,
  formatPlan,
  PRE_TOOL_USE,
  type ConversationSummary,
  type TitledConversation,
} from '../../engine/systems/antigravity/index';
import { toAbortSignal } from '../cancellation';
import { escapeLabel } from '../escape';
import type { Services } from '../services';
import type { TextTabs } from '../text-tabs';
import { createSeparator, runWizard } from '../wizard';
import { runConversation, type ConversationRun } from './conversation-run';
import type { EventsModel } from './events-model';
import { createConversationRow, type EventsRow } from './rows';
import { SummaryPanel } from './summary-panel';

const [RUN, CHOOSE] = ['Run', 'Choose events…'];
const MAX_PLAN_LINES = 12;

export function registerConversationReplay(
  services: Services,
  model: EventsModel,
  tabs: TextTabs,
): void {
  const { commands, store, extension } = services;
  const running = new RunningReplays();
  extension.subscriptions.push(
    running,
    services.replay.onDidCancel(() => running.cancel()),
  );
  const replay = async (
    id: string,
    events: readonly string[],
    shouldPickEvents: boolean,
  ): Promise<void> => {
    const set = await store.loadForRun();
    const conversation = await model.catalog.addTitle(await model.catalog.find(id));
    const chosen = shouldPickEvents ? await pickEvents(set, events) : events;
    const run = (total: number | null): Promise<ConversationRun> =>
      running.track((signal) => runWithProgress(set, conversation, chosen, total, signal));
    const plan = (await run(null)).summary;
    if ((await confirmPlan(plan)) === CHOOSE) return replay(id, chosen, true);
    await panel.show(await run(plan.replayed));
  };
  const panel: SummaryPanel = new SummaryPanel(
    services,
    tabs,
    ({ conversation, summary }, shouldPickEvents) =>
      replay(conversation.id, summary.events, shouldPickEvents),
  );
  extension.subscriptions.push(panel);
  commands.register('hookbench.replayConversation', async (row?: EventsRow) => {
    commands.requireTrust();
    const { id } = row?.kind === 'conversation' ? row.conversation : await pickConversation(model);
    await replay(id, [PRE_TOOL_USE], false);
  });
}

/** The conversation replays in progress, so that the palette can offer "Cancel replay" for them. */
class RunningReplays implements vscode.Disposable {
  private readonly controllers = new Set<AbortController>();

  async track<Result>(run: (signal: AbortSignal) => Thenable<Result>): Promise<Result> {
    const controller = new AbortController();
    this.controllers.add(controller);
    this.updateContext();
    try {
      return await run(controller.signal);
    } finally {
      this.controllers.delete(controller);
      this.updateContext();
    }
  }

  cancel(): void {
    for (const controller of this.controllers) controller.abort(new vscode.CancellationError());
  }

  dispose(): void {
    this.cancel();
  }

  private updateContext(): void {
    const isRunning = this.controllers.size > 0;
    void vscode.commands.executeCommand('setContext', 'hookbench.replayingConversation', isRunning);
  }
}

async function pickConversation({ catalog }: EventsModel): Promise<TitledConversation> {
  const all = await catalog.listTitled();
  if (all.length === 0) {
    throw new InputError(
      'There is no conversation to replay. No transcript was found, and nothing has been recorded.',
    );
  }
  const createGroup = (
    label: string,
    isInWorkspace: boolean,
  ): (vscode.QuickPickItem & { conversation?: TitledConversation })[] => [
    createSeparator(label),
    ...all
      .filter((each) => each.isInWorkspace === isInWorkspace)
      .map((conversation) => {
        const row = createConversationRow(conversation, false, null);
        return {
          label: escapeLabel(row.label),
          description: row.description.join(' · '),
          conversation,
        };
      }),
  ];
  const choice = await vscode.window.showQuickPick(
    [...createGroup('This workspace', true), ...createGroup('Other workspaces', false)],
    {
      title: 'What would my hooks have done?',
      placeHolder: 'Choose a conversation to replay through your current hooks',
    },
  );
  return requireAnswer(choice?.conversation);
}

async function pickEvents(set: HookSet, chosen: readonly string[]): Promise<string[]> {
  const items = antigravity.events.map(({ name }) => ({
    label: name,
    description: formatCount(planEvent(set, antigravity.id, name, null).length, 'handler'),
    picked: chosen.includes(name),
    value: name,
  }));
  const warning = 'The hooks really run. One that commits, deploys or notifies will do so again';
  return requireAnswer(
    await runWizard('Events to replay', (ask) =>
      ask.pickMany(warning, items, { whenEmpty: 'Tick at least one event.' }),
    ),
  );
}

async function confirmPlan(plan: ConversationSummary): Promise<string> {
  if (plan.handlers.length === 0) return RUN;
  const lines = formatPlan(plan).map((line) => truncate(line, 200));
  const rest = lines.splice(MAX_PLAN_LINES);
  const detail = [
    'These commands will run, up to this many times each:',
    [
      ...lines,
      ...(rest.length > 0 ? [`and ${formatCount(rest.length, 'more command')}`] : []),
    ].join('\n'),
    "The agent's own tool calls are not run.",
  ].join('\n\n');
  const question = `Replay ${formatCount(plan.replayed, `${formatList(plan.events, 'and')} event`)} through your current hooks?`;
  return requireAnswer(
    await vscode.window.showWarningMessage(question, { modal: true, detail }, RUN, CHOOSE),
  );
}

/** With a null `total` this is the dry run, which counts the events. */
function runWithProgress(
  set: HookSet,
  conversation: TitledConversation,
  events: readonly string[],
  total: number | null,
  signal: AbortSignal,
): Thenable<ConversationRun> {
  const title = total === null ? 'Reading the conversation' : 'Replaying the conversation';
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable: true },
    (progress, token) =>
      runConversation(set, conversation, {
        events: events.map((name) => ({ system: antigravity.id, name })),
        dryRun: total === null,
        signal: AbortSignal.any([signal, toAbortSignal(token)]),
        onReplayed: ({ index }) =>
          total && progress.report({ message: `${index + 1} of ${total}`, increment: 100 / total }),
      }),
  );
}

/** The editor's dialogs give undefined when they are closed. */
function requireAnswer<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}
