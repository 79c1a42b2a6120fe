import { applyRules } from '../../../check/rules/rule';
import type { Context } from '../../../model/context';
import { createUnreadableFinding } from '../../../model/finding';
import type { ConfigLocation, Hook } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { formatCount } from '../../../text/format';
import { formatPath } from '../../../text/paths';
import { createHook, type Member, type Registration, type SdkFile, type SdkPlace } from '../model';
import { ownerOf, spanOfNode } from '../python/syntax';
import { RULES } from '../rules';
import { createAnalyser, type Analysis } from './analysis';
import { constructionOf } from './construction';
import { keyOf, type Definition } from './definitions';
import { withAdditions, type HookList } from './hook-lists';

type Reading = { place: SdkPlace; analysis: Analysis } | { place: ConfigLocation; problem: string };

export async function loadFiles(places: readonly SdkPlace[], context: Context): Promise<SdkFile[]> {
  const analyse = await createAnalyser(context);
  const readings = places.map((place) => read(place, analyse));
  const analysed = readings.filter((reading) => 'analysis' in reading);

  const hooks = new Map<string, Hook>();
  for (const { place, analysis } of analysed) {
    for (const found of analysis.definitions) hooks.set(keyOf(found), hookOf(found, place));
  }
  const definitions = analysed.flatMap(({ analysis }) => analysis.definitions);
  const bases = new Set(definitions.flatMap(({ ancestors }) => ancestors.map(keyOf)));
  const listed = new Set<string>();
  for (const { place, analysis } of analysed) {
    for (const value of analysis.lists.flatMap(({ values }) => values)) {
      if (!('node' in value)) continue;
      listed.add(keyOf(value));
      const hook = hooks.get(keyOf(value));
      if (hook) hook.stateReason = `Registered in ${formatPath(place.path, context)}.`;
    }
  }

  return readings.map((reading) => {
    if ('problem' in reading) return unreadable(reading.place, reading.problem);
    const { place, analysis } = reading;
    const registrations = withAdditions(analysis.lists).flatMap((list) =>
      registrationOf(list, hooks),
    );
    const members = registrations.flatMap((registration) => registration.members);
    const registers = [...new Set(members.map(({ hook }) => hook))];
    return {
      ...place,
      text: analysis.module.text,
      loads: true,
      failure: null,
      hooks: analysis.definitions.flatMap((definition) => hooks.get(keyOf(definition)) ?? []),
      registrations,
      registers,
      ...(analysis.definitions.length === 0 &&
        registrations.length > 0 && { description: remarkOn(registers) }),
      faults: applyRules(
        RULES,
        {
          ...analysis,
          place,
          bases,
          listed: place.discovery === 'loose' ? null : listed,
        },
        analysis.module,
      ),
    };
  });
}

function read(place: ConfigLocation, analyse: (path: string) => Analysis): Reading {
  try {
    return { place, analysis: analyse(place.path) };
  } catch (error) {
    if (error instanceof InputError) return { place, problem: error.message };
    throw error;
  }
}

function unreadable(place: ConfigLocation, problem: string): SdkFile {
  const failure = createUnreadableFinding(problem);
  return { ...place, text: '', loads: null, failure, hooks: [], registrations: [], faults: [] };
}

function hookOf({ name, node, events }: Definition, place: ConfigLocation): Hook {
  const span = spanOfNode(node.getChild('VariableName') ?? node);
  const command = node.name === 'ClassDefinition' ? `${name}.run()` : `${name}()`;
  const names = events.map((event) => event.name);
  return {
    ...createHook(place, name, span, command, names),
    stateReason: 'Registration not found.',
  };
}

function remarkOn({ length }: readonly Hook[]): string {
  return `Registers ${length > 0 ? formatCount(length, 'hook') : 'hooks'} from elsewhere.`;
}

function registrationOf(list: HookList, known: ReadonlyMap<string, Hook>): Registration[] {
  // A name may have held both a function and its hook, while a class may be listed several times.
  const found = new Map<string, Member>();
  let isOpen = false;
  for (const value of list.values) {
    const hook = 'node' in value && known.get(keyOf(value));
    if (!hook) isOpen = true;
    else
      found.set(keyOf('call' in value ? value.call : value), {
        hook,
        construction: constructionOf(value),
      });
  }
  if (list.taker === null && found.size === 0) return [];
  const isAtTopLevel = ownerOf(list.node) === null;
  return [{ span: spanOfNode(list.node), members: [...found.values()], isOpen, isAtTopLevel }];
}
