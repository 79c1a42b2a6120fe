import { dirname, join } from 'node:path';
import { RECORD_VERSION, type SourceRecord } from '../../../../runtime/bridge/formats';
import { AGENTS } from '../../../agents/agents';
import { describeSurprises } from '../../../check/edit-effects';
import { isSameContent, type FileChange } from '../../../edit/file-update';
import { isOnPath } from '../../../manage/languages';
import { getLinkNotes, getVersionManagerNotes } from '../../../manage/portability';
import { previewEdit } from '../../../manage/preview-edit';
import type { Context } from '../../../model/context';
import { getHooks, type ConfigLocation } from '../../../model/hook';
import { readRuntimeText } from '../../../model/installed-runtime';
import { InputError } from '../../../text/errors';
import { formatList } from '../../../text/format';
import { describeLimit, LIMITS } from '../../../text/limits';
import { formatPath, isFolder } from '../../../text/paths';
import { findObsoleteFiles } from '../bridges/installed-bridge';
import {
  BRIDGE_FILE,
  getRecordPath,
  parseBridgeCommand,
  readRecords,
  type RecordRef,
} from '../bridges/record';
import { getFingerprint, toSourceHandler } from '../bridges/source-handler';
import { discover } from '../discovery/discover';
import { loadFiles } from '../loading/load';
import { createImportEdit } from './apply';
import { formatJson, requireNoNewerBridge } from './edit/bridge';
import { findImportedHandlers, prepareHooksText, syncHooks } from './edit/hooks-file';
import { convertPlugin } from './edit/plugin';
import type { IdentifiedHook, ImportContext, ImportPlan, ImportRequest } from './model';
import { assignIds, isNumberedName } from './names';
import { getPortablePath } from './portable-path';
import { addCommandProblems } from './report/problems';
import { getImportWarnings, getOverwriteWarnings } from './report/warnings';
import { findSettingsFiles } from './source/candidates';
import { readFileSource } from './source/file';
import { getRewriteWarnings, requireNotLinked } from './source/in-place';
import { readEditableFile } from '../bridges/source-file';
import { readPluginSource } from './source/plugin';
import { FEEDBACK_HOOK, translateHandler } from './translate/handler';

/** Computes an import's file changes and its report, without writing or running anything. */
export async function planImport(request: ImportRequest, context: Context): Promise<ImportPlan> {
  const importContext = readImportSource(request, context);
  const { target, bridgePath, source, agent, keptAs } = importContext;
  const folder = dirname(target.path);
  requireNotLinked(importContext, context);
  const before = readEditableFile(target.path, context);
  const prepared = prepareHooksText(before?.text, importContext, context);
  const { key, previous } = findPreviousImport(importContext, context);
  const conversion =
    source === folder ? convertPlugin(folder, previous?.mcpServers ?? [], context) : null;
  if (importContext.handlers.length === 0 && !previous && !conversion) {
    throw new InputError(`${formatPath(source, context)} has no hooks to import.`);
  }
  await requireNode(context);
  requireNoNewerBridge(join(folder, bridgePath));

  const translations = importContext.handlers.map((handler) =>
    addCommandProblems(translateHandler(handler, importContext, context), importContext, context),
  );
  const bridged = translations.flatMap(({ hook }) => hook ?? []);
  if (keptAs !== null && bridged.length === 0) {
    const reasons = new Set(translations.flatMap(({ report }) => report.notes));
    throw new InputError(
      `None of the hooks in ${formatPath(source, context)} can be imported, so nothing was changed. ${[...reasons].join(' ')}`,
    );
  }
  const hasFeedback = translations.some(({ needsFeedback }) => needsFeedback);
  const wanted = assignIds(
    hasFeedback ? [...bridged, FEEDBACK_HOOK] : bridged,
    previous?.handlers ?? {},
  );
  const text = syncHooks(prepared.text, { bridgePath, key }, wanted);
  const entries = new Map(findImportedHandlers(text, { key }).map(({ id, entry }) => [id, entry]));
  const entryByHandler = new Map(
    wanted.map(({ sourceHandler, id }) => [sourceHandler, entries.get(id)]),
  );
  const removed = findImportedHandlers(prepared.text, { key }).filter(({ id }) => !entries.has(id));

  const leftOut = importContext.handlers
    .filter((_, index) => !translations[index]?.hook)
    .map((handler) => getFingerprint(toSourceHandler(handler, AGENTS[agent])));
  const record = { ...createRecord(importContext, wanted, conversion?.mcpServers ?? []), leftOut };
  const isUntouched = text === prepared.text && keptAs === null && prepared.replaced.length === 0;
  const files: [string, string | null][] = [
    ...getBridgeFiles(folder, { bridgePath, key }, record),
    ...(conversion?.files ?? []),
    ...(isUntouched ? [] : [[target.path, text] as [string, string]]),
  ];
  const copies =
    keptAs === null
      ? []
      : [{ path: keptAs, before: readEditableFile(keptAs, context), after: before }];
  const changes = [
    ...copies,
    ...files.map(([path, after]) => createFileChange(path, after, context)),
  ].filter((change) => !isSameContent(change.before, change.after));
  return {
    source,
    agent,
    agentTitle: AGENTS[agent].title,
    file: target.path,
    keptAs,
    canGoGlobal: target.scope === 'workspace' && keptAs === null,
    hooks: translations.map(({ report, hook }) => {
      const entry = hook && entryByHandler.get(hook.sourceHandler);
      return entry ? { ...report, name: entry.name, enabled: entry.enabled } : report;
    }),
    removed: [...prepared.replaced, ...removed.map(({ entry }) => entry.name)],
    parts: conversion?.parts ?? importContext.protections,
    warnings: [
      ...(await getEffectWarnings(target, changes, context)),
      ...getOverwriteWarnings(findImportedHandlers(prepared.text, { key }), wanted, previous),
      ...getRewriteWarnings(importContext, before?.text ?? '', context),
      ...getImportWarnings(importContext, key, wanted, entries, context),
      ...getLinkNotes(target.path, [join(folder, bridgePath, BRIDGE_FILE)], context),
      ...(await getVersionManagerNotes('node', context)),
    ],
    changes,
  };
}

async function getEffectWarnings(
  target: ConfigLocation,
  changes: readonly FileChange[],
  context: Context,
): Promise<string[]> {
  if (!changes.some(({ path }) => path === target.path)) return [];
  const found = discover(context);
  // A plugin that isn't installed changes nothing that runs.
  if (target.plugin && !found.some(({ plugin }) => plugin?.folder === target.plugin?.folder))
    return [];
  const set = { context, files: loadFiles(found, context) };
  const { effects } = await previewEdit(createImportEdit(target.path, changes), target, set);
  // An imported command's faults are in its own row of the report.
  return describeSurprises(
    effects.filter(
      ({ kind, handler }) => kind !== 'break' || !parseBridgeCommand(handler?.command ?? ''),
    ),
  );
}

function readImportSource(request: ImportRequest, context: Context): ImportContext {
  if (!isFolder(request.path)) return readFileSource(request, context);
  const importContext = readPluginSource(request, context);
  if (importContext) return importContext;
  const files = findSettingsFiles(request.path).map((path) => formatPath(path, context));
  const suggestion =
    files.length > 0
      ? `Import a file instead: ${formatList(files, 'or')}.`
      : "Import a hooks file or a plugin's folder instead.";
  throw new InputError(
    `${formatPath(request.path, context)} is a folder, but not a plugin: it has no ${AGENTS.claude.pluginManifest}. ${suggestion}`,
  );
}

async function requireNode(context: Context): Promise<void> {
  if (await isOnPath('node', context)) return;
  throw new InputError(
    '"node" is not on PATH. The imported hooks would fail and block every tool that they match, so nothing was changed. Install Node 20 or later.',
  );
}

/** Finds the key and record of this source's last import. A new source gets an unused key. */
function findPreviousImport(
  { target, bridgePath, sourceId, key: wanted }: ImportContext,
  context: Context,
): { key: string; previous: SourceRecord | null } {
  const folder = dirname(target.path);
  const records = new Map(readRecords(folder, bridgePath));
  for (const [key, previous] of records)
    if (previous?.source === sourceId) return { key, previous };
  const others = target.plugin ? [] : discover(context).filter(({ path }) => path !== target.path);
  const names = getHooks(loadFiles(others, context)).map(({ name }) => name);
  for (let number = 1; ; number++) {
    const key = number === 1 ? wanted : `${wanted}${number}`;
    if (!records.get(key) && !names.some((name) => isNumberedName(name, key)))
      return { key, previous: null };
  }
}

function createRecord(
  { agent, sourceId, target, project, plugin }: ImportContext,
  wanted: readonly IdentifiedHook[],
  mcpServers: string[],
): SourceRecord {
  const toRelative = (path: string | null): string | null =>
    path && getPortablePath(dirname(target.path), path);
  return {
    version: RECORD_VERSION,
    agent,
    source: sourceId,
    project: toRelative(project),
    plugin: toRelative(plugin),
    ...(mcpServers.length > 0 && { mcpServers }),
    handlers: Object.fromEntries(wanted.map(({ id, sourceHandler }) => [id, sourceHandler])),
  };
}

/**
 * The text of each file of the bridge; null deletes it. The bridge is deleted with its last source.
 */
function getBridgeFiles(
  folder: string,
  recordRef: RecordRef,
  record: SourceRecord,
): [string, string | null][] {
  const hasHandlers = Object.keys(record.handlers).length > 0;
  const isShared = readRecords(folder, recordRef.bridgePath).some(([key]) => key !== recordRef.key);
  return [
    [
      join(folder, recordRef.bridgePath, BRIDGE_FILE),
      hasHandlers || isShared ? readRuntimeText('bridge') : null,
    ],
    ...findObsoleteFiles(join(folder, recordRef.bridgePath)).map((path): [string, null] => [
      path,
      null,
    ]),
    [
      getRecordPath(folder, recordRef),
      hasHandlers || record.mcpServers ? formatJson(record) : null,
    ],
  ];
}

/** A file that differs only by CRLF line endings, as after a Git checkout, is left unchanged. */
function createFileChange(path: string, text: string | null, context: Context): FileChange {
  const before = readEditableFile(path, context);
  if (text === null) return { path, before, after: null };
  if (Buffer.byteLength(text) > LIMITS.configBytes) {
    throw new InputError(
      `${formatPath(path, context)} would be ${describeLimit('configBytes')}. Nothing was changed.`,
    );
  }
  const isSame = before?.text.replaceAll('\r\n', '\n') === text;
  return { path, before, after: isSame ? before : { text, hasBom: before?.hasBom ?? false } };
}
