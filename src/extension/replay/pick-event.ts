import * as vscode from 'vscode';
import {
  createSampleEvent,
  formatCount,
  getSystemsInUse,
  type HookEvent,
  type HookSet,
} from '../../engine/index';
import { runWizard, type Ask, type Choice } from '../wizard';
import { headed } from './choice-groups';
import { eventOffers, forTarget, toolOffers, type EventOffer } from './offers';
import type { PayloadLog } from './payload-log';
import { pickFromLog, readWithProgress, type PickedEvent } from './pick-from-log';
import { describeTarget, type ReplayTarget } from './target';
import { textSources } from './text-sources';

export interface PayloadChoice extends vscode.QuickPickItem {
  event: HookEvent;
}

/** Further payloads for the "Replay event" picker, which lists them first. */
export interface PayloadSource {
  /** The heading above its choices. */
  title: string;
  /** The picker leaves out those that the chosen hook has no handler for. */
  choices(): Promise<PayloadChoice[]>;
}

type NextStep = (ask: Ask) => PickedEvent | Promise<PickedEvent>;

/** Asks for a payload. Undefined if the user gives up. */
export async function pickEvent(
  set: HookSet,
  target: ReplayTarget,
  sources: readonly PayloadSource[],
): Promise<PickedEvent | undefined> {
  const offers = eventOffers(set, target);
  const added = await Promise.all(
    sources.map((source) => sourceChoices(source, offers, set, target)),
  );
  const samples = offers.map((offer) => sampleChoice(offer, set, target));
  const receiver = describeTarget(target, set.context) ?? 'your hooks';
  return runWizard('Replay event', async (ask) => {
    const next = await ask.pick(`What to send to ${receiver}`, [
      ...added.flat(),
      ...headed('Samples', samples),
      ...headed('Your own payload', textChoices(set, target)),
    ]);
    return next(ask);
  });
}

function textChoices(set: HookSet, target: ReplayTarget): Choice<NextStep>[] {
  return textSources(set).map(({ value: getText, ...item }) => {
    // Going back from a later step comes through here again, and must not ask for the file anew.
    let log: PayloadLog | undefined;
    const value: NextStep = async (ask) => {
      log ??= await readWithProgress(await getText());
      return pickFromLog(ask, log, set, target);
    };
    return { ...item, value };
  });
}

async function sourceChoices(
  source: PayloadSource,
  offers: readonly EventOffer[],
  set: HookSet,
  target: ReplayTarget,
): Promise<Choice<NextStep>[]> {
  const choices = (await source.choices()).flatMap(({ event: given, ...item }) => {
    const event = forTarget(given, set, target);
    const isOffered = offers.some(
      (offer) => offer.system.id === event?.system && offer.event.name === event.name,
    );
    return event && isOffered ? [{ ...item, value: () => ({ event }) }] : [];
  });
  return headed(source.title, choices);
}

function sampleChoice(offer: EventOffer, set: HookSet, target: ReplayTarget): Choice<NextStep> {
  const { system, event, handlers } = offer;
  const facts = [
    getSystemsInUse(set).length > 1 && system.title,
    handlers > 0 && formatCount(handlers, 'handler'),
    event.fires,
  ];
  return {
    label: event.name,
    iconPath: new vscode.ThemeIcon('symbol-event'),
    description: facts.filter(Boolean).join(' · '),
    value: async (ask) => {
      const tool = event.hasTool ? await pickTool(ask, offer, set, target) : null;
      return { event: createSampleEvent(system, event.name, tool, set.context) };
    },
  };
}

async function pickTool(
  ask: Ask,
  offer: EventOffer,
  set: HookSet,
  target: ReplayTarget,
): Promise<string | null> {
  const tools = toolOffers(set, target, offer);
  if (tools.length === 0) return null;
  const choices = (isMatched: boolean): Choice<string | null>[] =>
    tools
      .filter(({ handlers }) => Boolean(handlers) === isMatched)
      .map(({ tool: { name, summary, isCurrent } }) => ({
        label: name,
        description: isCurrent ? summary : `not sent by this version · ${summary}`,
        value: name,
      }));
  const chosen = await ask.pick('The tool that the agent calls', [
    ...headed('Matched by a handler', choices(true)),
    ...headed('Matched by none', choices(false)),
    { label: 'Another tool…', alwaysShow: true, value: null },
  ]);
  if (chosen !== null) return chosen;
  const typed = await ask.text({
    prompt: "The tool's name. You can fill in its arguments in the panel.",
    validate: (text) => (text.trim() ? null : 'Give a name.'),
  });
  return typed.trim();
}
