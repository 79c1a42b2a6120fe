// The "Replay event" picker: typed text, a recent try or event, a sample, or a payload of the user's own.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import {
  createNote,
  createSampleEvent,
  findEvent,
  formatCount,
  formatList,
  getSystem,
  getSystemsInUse,
  InputError,
  isFolder,
  rerootEvent,
  type Context,
  type HookEvent,
  type HookSet,
  type Note,
  type PayloadRecord,
  type PayloadInput,
  type Try,
} from '../../engine/index';
import { toAbortSignal } from '../cancellation';
import { escapeLabel } from '../escape';
import { runWizard, createSeparator, type Prompter, type Choice } from '../wizard';
import {
  describeRecord,
  getEventPickItems,
  getToolPickItems,
  readLog,
  translateForTarget,
  type EventPickItem,
  type PayloadLog,
} from './pick-items';
import { describeTarget, getTargetSystem, type ReplayTarget } from './target';
import { describeTry, type TryEntry } from './try-list';
import { getTypedEvents } from './typed-text';

export interface PayloadChoice extends vscode.QuickPickItem {
  event: HookEvent;
  notes?: Note[];
}

/** More payloads for the "Replay event" picker, which lists them before the samples. */
export interface PayloadSource {
  /** The heading above its choices. */
  title: string;
  /** The picker leaves out those that the chosen hook has no handler for. */
  getChoices(): Promise<PayloadChoice[]>;
}

const GARBLED = createNote(
  'warning',
  'garbled',
  'The payload has \uFFFD in place of some characters, as when Windows-1252 is read as UTF-8. A hook may decide differently on the real text. Reopen the file with its own encoding.',
);

const TYPED_KINDS: Record<Try['kind'], { icon: string; description: string }> = {
  command: { icon: 'terminal', description: 'as if the agent ran this command' },
  read: { icon: 'eye', description: 'as if the agent read this file' },
  write: { icon: 'edit', description: 'as if the agent wrote this file' },
  prompt: { icon: 'comment', description: 'as if you sent this prompt' },
};

interface Group {
  heading: string;
  choices: Choice<NextStep>[];
}

type NextStep = (ask: Prompter) => PickedEvent | Promise<PickedEvent>;

/** Asks for a payload. Undefined if the user cancels. */
export async function pickEvent(
  set: HookSet,
  target: ReplayTarget,
  sources: readonly PayloadSource[],
  tries: readonly TryEntry[],
): Promise<PickedEvent | undefined> {
  const pickItems = getEventPickItems(set, target);
  const [recent, ...added] = await Promise.all([
    getSourceChoices(createTriesSource(tries, set.context), pickItems, set, target),
    ...sources.map((source) => getSourceChoices(source, pickItems, set, target)),
  ]);
  const samples = pickItems.map((pickItem) => createSampleChoice(pickItem, set, target));
  const receiver = describeTarget(target, set.context) ?? 'your hooks';
  const placeholder = `Type a command, a path or a prompt to send to ${receiver}`;
  return runWizard('Replay event', async (ask) => {
    const named = [
      { heading: 'Samples', choices: samples },
      { heading: 'Your own payload', choices: getTextChoices(set, target) },
    ];
    const next = await ask.search(placeholder, (text) => {
      const typed = { heading: 'Try', choices: getTypedChoices(text, pickItems, set) };
      return arrangeChoices(text, typed, [recent, ...added], named);
    });
    return next(ask);
  });
}

/** Typed text comes first, unless it starts the name of a sample or a source, such as "Clip". */
function arrangeChoices(
  text: string,
  typed: Group,
  recent: Group[],
  named: Group[],
): Choice<NextStep>[] {
  const search = text.trim().toLowerCase();
  const filter = (groups: Group[], test: (choice: Choice<NextStep>) => boolean): Group[] =>
    groups.map(({ heading, choices }) => ({ heading, choices: choices.filter(test) }));
  const isNamed = ({ label }: Choice<NextStep>): boolean =>
    search !== '' && label.toLowerCase().startsWith(search);
  const isMatch = ({ label, description }: Choice<NextStep>): boolean =>
    search
      .split(/\s+/)
      .every((word) => `${label} ${description ?? ''}`.toLowerCase().includes(word));
  return [
    ...filter(named, isNamed),
    typed,
    ...filter(recent, isMatch),
    ...filter(named, (choice) => isMatch(choice) && !isNamed(choice)),
  ].flatMap(({ heading, choices }) => addHeading(heading, choices));
}

function getTypedChoices(
  typed: string,
  pickItems: readonly EventPickItem[],
  set: HookSet,
): Choice<NextStep>[] {
  const hasSeveralSystems = getSystemsInUse(set).length > 1;
  return getTypedEvents(typed, pickItems, set.context).map(({ kind, text, event }) => ({
    label: escapeLabel(text),
    iconPath: new vscode.ThemeIcon(TYPED_KINDS[kind].icon),
    description: [TYPED_KINDS[kind].description, hasSeveralSystems && getSystem(event.system).title]
      .filter(Boolean)
      .join(' · '),
    value: () => ({ event }),
  }));
}

function createTriesSource(tries: readonly TryEntry[], context: Context): PayloadSource {
  const choices = tries.map(({ event, notes, verdict, isStale }) => {
    const { label, kind } = describeTry(event, context);
    const outcome = verdict && (isStale ? `was ${verdict.outcome}` : verdict.outcome);
    return {
      label: escapeLabel(label),
      iconPath: new vscode.ThemeIcon('history'),
      description: escapeLabel([kind, outcome].filter(Boolean).join(' · ')),
      event,
      notes,
    };
  });
  return { title: 'Recent tries', getChoices: async () => choices };
}

function getTextChoices(set: HookSet, target: ReplayTarget): Choice<NextStep>[] {
  return getTextSources(set).map(({ value: getText, ...item }) => {
    // The log is kept, so that going back a step doesn't ask for the file again.
    let log: PayloadLog | undefined;
    const value: NextStep = async (ask) => {
      log ??= await readWithProgress(await getText());
      return pickFromLog(ask, log, set, target);
    };
    return { ...item, value };
  });
}

async function getSourceChoices(
  source: PayloadSource,
  pickItems: readonly EventPickItem[],
  set: HookSet,
  target: ReplayTarget,
): Promise<Group> {
  const choices = (await source.getChoices()).flatMap(({ event: given, notes = [], ...item }) => {
    const event = translateForTarget(given, set, target);
    const isListed = pickItems.some(
      (pickItem) => pickItem.system.id === event?.system && pickItem.event.name === event.name,
    );
    return event && isListed ? [{ ...item, value: () => ({ event, notes }) }] : [];
  });
  return { heading: source.title, choices };
}

function createSampleChoice(
  pickItem: EventPickItem,
  set: HookSet,
  target: ReplayTarget,
): Choice<NextStep> {
  const { system, event, handlers } = pickItem;
  const details = [
    getSystemsInUse(set).length > 1 && system.title,
    handlers > 0 && formatCount(handlers, 'handler'),
    event.fires,
  ];
  return {
    label: event.name,
    iconPath: new vscode.ThemeIcon('symbol-event'),
    description: details.filter(Boolean).join(' · '),
    value: async (ask) => {
      const tool = event.hasTool ? await pickTool(ask, pickItem, set, target) : null;
      return { event: createSampleEvent(system, event.name, tool, set.context) };
    },
  };
}

async function pickTool(
  ask: Prompter,
  pickItem: EventPickItem,
  set: HookSet,
  target: ReplayTarget,
): Promise<string | null> {
  const tools = getToolPickItems(set, target, pickItem);
  if (tools.length === 0) return null;
  const getChoices = (isMatched: boolean): Choice<string | null>[] =>
    tools
      .filter(({ handlers }) => Boolean(handlers) === isMatched)
      .map(({ tool: { name, summary, isCurrent } }) => ({
        label: name,
        description: isCurrent ? summary : `not sent by this version · ${summary}`,
        value: name,
      }));
  const chosen = await ask.pick('Choose the tool that the agent calls', [
    ...addHeading('Matched by a handler', getChoices(true)),
    ...addHeading('Not matched by any handler', getChoices(false)),
    { label: 'Another tool…', alwaysShow: true, value: null },
  ]);
  if (chosen !== null) return chosen;
  const typed = await ask.text({
    prompt: "The tool's name. You can fill in its arguments in the panel.",
    validate: (text) => (text.trim() ? null : 'Enter a name.'),
  });
  return typed.trim();
}

interface PickedEvent {
  event: HookEvent;
  notes?: Note[];
}

/** Asks which record and which event are meant, where the text doesn't say. */
async function pickFromLog(
  ask: Prompter,
  log: PayloadLog,
  set: HookSet,
  target: ReplayTarget,
): Promise<PickedEvent> {
  const named = await pickRecordEvent(ask, await pickRecord(ask, log, set.context), set, target);
  const event = translateForTarget(await askToReroot(ask, named, set.context), set, target);
  if (!event) throw new InputError(`These hooks have no event that corresponds to ${named.name}.`);
  // The editor has decoded its text already, so the replacement character is the only sign left.
  const isGarbled = JSON.stringify(event.payload).includes('\uFFFD');
  return { event, notes: isGarbled ? [GARBLED, ...log.notes] : log.notes };
}

function readWithProgress({ name, source }: NamedText): Thenable<PayloadLog> {
  if (!('path' in source)) return readLog(name, source);
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress(
    { location, title: 'Reading payloads', cancellable: true },
    (_, token) => readLog(name, source, toAbortSignal(token)),
  );
}

async function pickRecord(
  ask: Prompter,
  { records, total }: PayloadLog,
  context: Context,
): Promise<PayloadRecord> {
  if (records[0] && total === 1) return records[0];
  const choices = records.map((record) => {
    const names = record.candidates.map(({ name }) => name);
    return {
      label: formatList(names, 'or') || 'Unknown event',
      description: escapeLabel(describeRecord(record, context)),
      value: record,
    };
  });
  const heading =
    total > records.length ? `the last ${records.length} of ${total}` : 'newest first';
  return ask.pick('Choose a record to replay', addHeading(heading, choices));
}

async function pickRecordEvent(
  ask: Prompter,
  { candidates, payload }: PayloadRecord,
  set: HookSet,
  target: ReplayTarget,
): Promise<HookEvent> {
  if (candidates[0] && candidates.length === 1) return candidates[0];
  const targetSystem = getTargetSystem(target, set);
  const targeted = candidates.find(
    ({ system, name }) => system === (targetSystem ?? system) && name === target.event,
  );
  if (targeted) return targeted;
  const [question, events] =
    candidates.length > 0
      ? ['This payload fits several events. Which one is it?', candidates]
      : [
          "This payload doesn't say which event it is. Which one is it?",
          getEventPickItems(set, target).map(({ system, event }) => ({
            system: system.id,
            name: event.name,
            payload,
          })),
        ];
  const hasSeveralSystems = new Set(events.map(({ system }) => system)).size > 1;
  const choices = events.map((event) => {
    const {
      system,
      event: { fires },
    } = findEvent(event.name, [getSystem(event.system)]);
    const description = hasSeveralSystems ? `${system.title} · ${fires}` : fires;
    return { label: event.name, description, value: event };
  });
  return ask.pick(question, choices);
}

async function askToReroot(
  ask: Prompter,
  event: HookEvent,
  { workspaces }: Context,
): Promise<HookEvent> {
  const [payloadRoot] = getSystem(event.system).getWorkspaces(event.payload);
  const [localRoot] = workspaces;
  if (!payloadRoot || !localRoot || isFolder(payloadRoot)) return event;
  const choices = [
    {
      label: 'Use this workspace',
      detail: escapeLabel(`Replaces ${payloadRoot} with ${localRoot} throughout the payload`),
      value: rerootEvent(event, workspaces),
    },
    { label: 'Keep its paths', detail: 'Sends the payload as it is', value: event },
  ];
  return ask.pick("The payload's workspace is not on this machine", choices);
}

interface NamedText {
  /** What a message calls it at the start of a sentence, such as "The clipboard". */
  name: string;
  source: PayloadInput;
}

type TextChoice = Choice<() => NamedText | Promise<NamedText>>;

/** Where the user's own payload can come from: the editor, the clipboard or a file. */
function getTextSources(set: HookSet): TextChoice[] {
  return [
    ...getEditorSources(set),
    {
      label: 'Clipboard',
      iconPath: new vscode.ThemeIcon('clippy'),
      value: async () => ({
        name: 'The clipboard',
        source: { text: await vscode.env.clipboard.readText() },
      }),
    },
    {
      label: 'File…',
      iconPath: new vscode.ThemeIcon('folder-opened'),
      description: 'one payload, or a log of many',
      value: askForFile,
    },
  ];
}

function getEditorSources({ files }: HookSet): TextChoice[] {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return [];
  const { document, selection } = editor;
  const name = basename(document.fileName);
  const selected: TextChoice = {
    label: 'Selection',
    iconPath: new vscode.ThemeIcon('selection'),
    description: escapeLabel(name),
    value: () => ({ name: 'The selection', source: { text: document.getText(selection) } }),
  };
  const whole: TextChoice = {
    label: 'Active editor',
    iconPath: new vscode.ThemeIcon('file'),
    description: escapeLabel(name),
    value: () => ({ name, source: { text: document.getText() } }),
  };
  const isHookFile = files.some(({ path }) => path === document.uri.fsPath);
  return [...(selection.isEmpty ? [] : [selected]), ...(isHookFile ? [] : [whole])];
}

async function askForFile(): Promise<NamedText> {
  const chosen = await vscode.window.showOpenDialog({
    title: 'A payload, or a log of payloads',
    openLabel: 'Replay',
    defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
  });
  const path = chosen?.[0]?.fsPath;
  if (!path) throw new vscode.CancellationError();
  return { name: basename(path), source: { path } };
}

/** The choices under a heading. An empty group gets no heading. */
function addHeading<Value>(heading: string, choices: readonly Choice<Value>[]): Choice<Value>[] {
  return choices.length === 0 ? [] : [createSeparator(heading), ...choices];
}
