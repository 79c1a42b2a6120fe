import * as vscode from 'vscode';
import {
  formatList,
  getSystem,
  InputError,
  isFolder,
  rerootEvent,
  type Context,
  type HookEvent,
  type HookSet,
  type Note,
  type PayloadRecord,
} from '../../engine/index';
import { signalOf } from '../cancellation';
import { plainLabel } from '../plain-text';
import type { Ask } from '../wizard';
import { headed } from './choice-groups';
import { eventOffers, forTarget } from './offers';
import { describeRecord, readLog, type PayloadLog } from './payload-log';
import type { ReplayTarget } from './target';
import type { NamedText } from './text-sources';

export interface PickedEvent {
  event: HookEvent;
  notes?: Note[];
}

/** Asks only what a user's own text leaves open. */
export async function pickFromLog(
  ask: Ask,
  log: PayloadLog,
  set: HookSet,
  target: ReplayTarget,
): Promise<PickedEvent> {
  const named = await settleEvent(ask, await pickRecord(ask, log, set.context), set, target);
  const event = forTarget(await offerReroot(ask, named, set.context), set, target);
  if (!event) throw new InputError(`These hooks never receive anything like ${named.name}.`);
  return { event, notes: log.notes };
}

export function readWithProgress({ name, source }: NamedText): Thenable<PayloadLog> {
  if (!('path' in source)) return readLog(name, source);
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress(
    { location, title: 'Reading payloads', cancellable: true },
    (_, token) => readLog(name, source, signalOf(token)),
  );
}

async function pickRecord(
  ask: Ask,
  { records, total }: PayloadLog,
  context: Context,
): Promise<PayloadRecord> {
  if (records[0] && total === 1) return records[0];
  const choices = records.map((record) => {
    const names = record.candidates.map(({ name }) => name);
    return {
      label: formatList(names, 'or') || 'Unknown event',
      description: plainLabel(describeRecord(record, context)),
      value: record,
    };
  });
  const heading = total > records.length ? `the last ${records.length} of ${total}` : 'last first';
  return ask.pick('The record to replay', headed(heading, choices));
}

async function settleEvent(
  ask: Ask,
  { candidates, payload }: PayloadRecord,
  set: HookSet,
  target: ReplayTarget,
): Promise<HookEvent> {
  if (candidates[0] && candidates.length === 1) return candidates[0];
  const meant = candidates.find(({ name }) => name === target.event);
  if (meant) return meant;
  const [question, events] =
    candidates.length > 0
      ? ['This payload fits several events. Which one is it?', candidates]
      : [
          "This payload doesn't say which event it is. Which one is it?",
          eventOffers(set, target).map(({ system, event }) => ({
            system: system.id,
            name: event.name,
            payload,
          })),
        ];
  const choices = events.map((event) => ({
    label: event.name,
    description: getSystem(event.system).events.find(({ name }) => name === event.name)?.fires,
    value: event,
  }));
  return ask.pick(question, choices);
}

async function offerReroot(
  ask: Ask,
  event: HookEvent,
  { workspaces }: Context,
): Promise<HookEvent> {
  const [theirs] = getSystem(event.system).getWorkspaces(event.payload);
  const [ours] = workspaces;
  if (!theirs || !ours || isFolder(theirs)) return event;
  const choices = [
    {
      label: 'Use this workspace',
      detail: plainLabel(`Replaces ${theirs} with ${ours} throughout the payload`),
      value: rerootEvent(event, workspaces),
    },
    { label: 'Keep its paths', detail: 'Sends the payload as it is', value: event },
  ];
  return ask.pick("The payload's workspace is not on this machine", choices);
}
