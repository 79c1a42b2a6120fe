import { dirname, join } from 'node:path';
import { isSameContent, type FileChange } from '../../../edit/file-update';
import type { Context } from '../../../model/context';
import { getHooks } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { formatList } from '../../../text/format';
import { describeLimit, LIMITS } from '../../../text/limits';
import { formatPath, isFolder } from '../../../text/paths';
import { AGENTS } from '../../../agents/agents';
import { BRIDGE_FILE, recordPath, recordsIn } from '../bridges/record';
import { RECORD_VERSION, type SourceRecord } from '../../../../runtime/bridge/formats';
import { discover } from '../discovery/discover';
import { loadFiles } from '../loading/load';
import { findObsoleteFiles, jsonText, readBridgeText, requireNoNewerBridge } from './bridge-files';
import { settingsFilesIn } from './candidates';
import { fileSetting } from './file-setting';
import { ownedIn, withHooks, type Wanted } from './hooks-text';
import { keptNotes, requireUnshared } from './in-place';
import type { ImportContext, ImportPlan, ImportRequest } from './model';
import { isNumberedName, withIds } from './names';
import { projectParts } from './plugin-parts';
import { pluginSetting } from './plugin-setting';
import { contentOf } from './read-source';
import { routeFrom } from './routes';
import { startingText } from './target-text';
import { FEEDBACK_HOOK, translate } from './translate';
import { warningsAbout } from './warnings';

/** Works out all that an import would write, and its report. It writes and runs nothing. */
export async function planImport(request: ImportRequest, context: Context): Promise<ImportPlan> {
  const setting = settingFor(request, context);
  const { place, bridge, source, agent, keptAs } = setting;
  const folder = dirname(place.path);
  requireUnshared(setting, context);
  const before = contentOf(place.path, context);
  const start = startingText(before?.text, setting, context);
  const { key, earlier } = earlierImport(setting, context);
  const projection =
    source === folder ? projectParts(folder, earlier?.mcpServers ?? [], context) : null;
  if (setting.handlers.length === 0 && !earlier && !projection) {
    throw new InputError(`${formatPath(source, context)} has no hooks to import.`);
  }
  await requireNode(context);
  requireNoNewerBridge(join(folder, bridge));

  const verdicts = setting.handlers.map((handler) => translate(handler, setting, context));
  const bridged = verdicts.flatMap(({ translation }) => translation ?? []);
  if (keptAs !== null && bridged.length === 0) {
    const reasons = new Set(verdicts.flatMap(({ report }) => report.notes));
    throw new InputError(
      `Nothing was changed: none of the hooks in ${formatPath(source, context)} can be brought over. ${[...reasons].join(' ')}`,
    );
  }
  const hasFeedback = verdicts.some(({ needsFeedback }) => needsFeedback);
  const wanted = withIds(
    hasFeedback ? [...bridged, FEEDBACK_HOOK] : bridged,
    earlier?.handlers ?? {},
  );
  const text = withHooks(start.text, { bridge, key }, wanted);
  const entries = new Map(ownedIn(text, { key }).map(({ id, entry }) => [id, entry]));
  const entryOf = new Map(wanted.map(({ original, id }) => [original, entries.get(id)]));
  const gone = ownedIn(start.text, { key }).filter(({ id }) => !entries.has(id));

  const record = recordOf(setting, wanted, projection?.mcpServers ?? []);
  const isUntouched = text === start.text && keptAs === null && start.replaced.length === 0;
  const files: [string, string | null][] = [
    ...bridgeChanges(folder, { bridge, key }, record),
    ...(projection?.files ?? []),
    ...(isUntouched ? [] : [[place.path, text] as [string, string]]),
  ];
  const kept =
    keptAs === null ? [] : [{ path: keptAs, before: contentOf(keptAs, context), after: before }];
  return {
    source,
    agent,
    agentTitle: AGENTS[agent].title,
    file: place.path,
    keptAs,
    canGoGlobal: place.scope === 'workspace' && keptAs === null,
    hooks: verdicts.map(({ report, translation }) => {
      const entry = translation && entryOf.get(translation.original);
      return entry ? { ...report, name: entry.name, enabled: entry.enabled } : report;
    }),
    removed: [...start.replaced, ...gone.map(({ entry }) => entry.name)],
    parts: projection?.parts ?? [],
    warnings: [
      ...keptNotes(setting, before?.text ?? '', context),
      ...warningsAbout(setting, key, wanted, entries, context),
    ],
    changes: [...kept, ...files.map(([path, after]) => changeOf(path, after, context))].filter(
      (change) => !isSameContent(change.before, change.after),
    ),
  };
}

function settingFor(request: ImportRequest, context: Context): ImportContext {
  if (!isFolder(request.path)) return fileSetting(request, context);
  const setting = pluginSetting(request, context);
  if (setting) return setting;
  const files = settingsFilesIn(request.path).map((path) => formatPath(path, context));
  const cure =
    files.length > 0
      ? `Name a file: ${formatList(files, 'or')}.`
      : "Name a file of hooks, or a plugin's folder.";
  throw new InputError(
    `${formatPath(request.path, context)} is a folder, but has no .claude-plugin/plugin.json. ${cure}`,
  );
}

async function requireNode({ env }: Context): Promise<void> {
  const { default: which } = await import('which');
  const path = env.PATH ?? env.Path;
  if (path && (await which('node', { path, nothrow: true }))) return;
  throw new InputError(
    'Nothing was changed: "node" is not on PATH, so the bridge would fail, and block every tool that it guards. Install Node 20 or later.',
  );
}

/** The record of the same source, or else a key that no other source or hook has. */
function earlierImport(
  { place, bridge, identity, key: wanted }: ImportContext,
  context: Context,
): { key: string; earlier: SourceRecord | null } {
  const folder = dirname(place.path);
  const records = new Map(recordsIn(folder, bridge));
  for (const [key, earlier] of records) if (earlier?.source === identity) return { key, earlier };
  const others = place.plugin ? [] : discover(context).filter(({ path }) => path !== place.path);
  const names = getHooks(loadFiles(others, context)).map(({ name }) => name);
  for (let number = 1; ; number++) {
    const key = number === 1 ? wanted : `${wanted}${number}`;
    if (!records.get(key) && !names.some((name) => isNumberedName(name, key)))
      return { key, earlier: null };
  }
}

function recordOf(
  { agent, identity, place, project, plugin }: ImportContext,
  wanted: readonly Wanted[],
  mcpServers: string[],
): SourceRecord {
  const route = (path: string | null): string | null =>
    path && routeFrom(dirname(place.path), path);
  return {
    version: RECORD_VERSION,
    agent,
    source: identity,
    project: route(project),
    plugin: route(plugin),
    ...(mcpServers.length > 0 && { mcpServers }),
    handlers: Object.fromEntries(wanted.map(({ id, original }) => [id, original])),
  };
}

/** The last source to go takes the bridge with it. */
function bridgeChanges(
  folder: string,
  owner: { bridge: string; key: string },
  record: SourceRecord,
): [string, string | null][] {
  const hasHandlers = Object.keys(record.handlers).length > 0;
  const isShared = recordsIn(folder, owner.bridge).some(([key]) => key !== owner.key);
  return [
    [join(folder, owner.bridge, BRIDGE_FILE), hasHandlers || isShared ? readBridgeText() : null],
    ...findObsoleteFiles(join(folder, owner.bridge)).map((path): [string, null] => [path, null]),
    [recordPath(folder, owner), hasHandlers || record.mcpServers ? jsonText(record) : null],
  ];
}

/** A checkout with other line ends is no change. */
function changeOf(path: string, text: string | null, context: Context): FileChange {
  const before = contentOf(path, context);
  if (text === null) return { path, before, after: null };
  if (Buffer.byteLength(text) > LIMITS.configBytes) {
    throw new InputError(
      `Nothing was changed: ${formatPath(path, context)} would be ${describeLimit('configBytes')}.`,
    );
  }
  const isSame = before?.text.replaceAll('\r\n', '\n') === text;
  return { path, before, after: isSame ? before : { text, hasBom: before?.hasBom ?? false } };
}
