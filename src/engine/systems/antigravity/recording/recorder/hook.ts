// The recorder's entry in hooks.json: its command, and the edits that add and remove it.
import { join, win32 } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Context } from '../../../../model/context';
import type { ConfigLocation } from '../../../../model/hook';
import type { JsonObject } from '../../../../text/json';
import { getProperties, parseJsonDocument } from '../../../../text/json-document';
import { insertProperty, removeMember, replaceValue } from '../../../../text/json-edits';
import { applyTextEdits } from '../../../../text/span';
import { DATA_FOLDER } from '../../../../text/paths';
import { getConfigLocation } from '../../discovery/discover';
import { EVENTS } from '../../facts/events';
import { getGlobalFolder } from '../../facts/locations';
import { RECORDER_NAME } from '../../model';
import { getStorePaths } from '../store/paths';

export function getScriptName({ platform }: Context): string {
  return platform === 'win32' ? 'record.ps1' : 'record.sh';
}

/** The script is copied out of the extension's folder, which an update or an uninstall deletes. */
export function getScriptPath(context: Context): string {
  return join(getStorePaths(context).data, getScriptName(context));
}

/** The command itself discards output and exits 0, so a broken or missing script can't affect the agent. */
export function getRecorderCommand(event: string, context: Context): string {
  if (context.platform !== 'win32') {
    const script = `"$HOME/${DATA_FOLDER}/${getScriptName(context)}"`;
    return `exec >/dev/null 2>&1; trap 'exit 0' EXIT; set -- ${event}; . ${script}`;
  }
  // Older Antigravity versions mangle quotes on Windows, so the path is relative, which needs none.
  const folder = win32.dirname(getRecorderLocation(context).path);
  const script = win32.relative(folder, getScriptPath(context));
  const options = '-NoProfile -NonInteractive -ExecutionPolicy Bypass';
  return `powershell ${options} -File ${script} ${event} >nul 2>&1 & exit 0`;
}

/** The global hooks.json, so that every workspace is recorded. */
export function getRecorderLocation({ home }: Context): ConfigLocation {
  return getConfigLocation({ path: getGlobalFolder(home), root: null });
}

/** The text with the recorder's hook added, or brought up to date. */
export function addRecorderHook(text: string, getCommand: (event: string) => string): string {
  const hook: JsonObject = {};
  for (const { name, hasTool } of EVENTS) {
    const handlers = [{ command: getCommand(name) }];
    hook[name] = hasTool ? [{ hooks: handlers }] : handlers;
  }
  const installed = (JSON.parse(text) as JsonObject | null)?.[RECORDER_NAME];
  if (isDeepStrictEqual(installed, hook)) return text;
  const others = removeRecorderHook(text);
  const { root } = parseJsonDocument(others);
  if (!root) throw new Error('A file that loads has a root');
  const edit =
    root.type === 'object'
      ? insertProperty(others, root, RECORDER_NAME, hook)
      : replaceValue(others, root, { [RECORDER_NAME]: hook });
  return applyTextEdits(others, [edit]);
}

export function removeRecorderHook(text: string): string {
  const property = getProperties(parseJsonDocument(text).root).find(
    ({ key }) => key === RECORDER_NAME,
  );
  return property ? removeRecorderHook(applyTextEdits(text, [removeMember(property.node)])) : text;
}
