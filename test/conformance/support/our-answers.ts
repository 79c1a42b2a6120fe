// Hookbench's answers to the cases for Google's parser and for Go, in the form of the fixtures.

import { createContext } from '../../../src/engine/index';
import { findEventFact } from '../../../src/engine/systems/antigravity/facts/events';
import { loadFiles } from '../../../src/engine/systems/antigravity/loading/load';
import { compileWholeMatch } from '../../../src/engine/systems/antigravity/matcher';
import { parseReply } from '../../../src/engine/systems/antigravity/replay/parse-reply';
import { WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { TOOL_NAMES } from './go-cases';

/** The harness drops a file with a byte order mark, and has the old names of the tools. */
const HARNESS_AGY_VERSION = '1.3.0';

/** The text of each file on which Hookbench's verdict isn't the given one. */
export async function findLoadDifferences(
  cases: Map<string, Uint8Array>,
  loads: Record<string, boolean>,
) {
  const box = sandbox({ [WORKSPACE_HOOKS]: '{}' });
  const { files } = await box.load();
  return [...cases].flatMap(([id, bytes]) => {
    box.write({ [WORKSPACE_HOOKS]: bytes });
    const [file] = loadFiles(files, box.context({ agyVersion: HARNESS_AGY_VERSION }));
    return file!.loads === loads[id] ? [] : `${bytes.toString()} should load: ${loads[id]}`;
  });
}

export function matchToolNames(pattern: string) {
  const { error, matches } = compileWholeMatch(pattern);
  return error === null ? TOOL_NAMES.map((name) => Number(matches(name))).join('') : 'invalid';
}

export function decodeReply(text: string) {
  // Antigravity checks a decision's value only after protojson is done.
  const event = { ...findEventFact('PreToolUse')!, decisions: undefined };
  const stdout = { bytes: Buffer.from(text), isTruncated: false };
  const parsed = parseReply(stdout, event, createContext({ workspaces: [] }));
  if (parsed.kind !== 'valid') return null;
  // Protobuf doesn't tell an empty list from an absent one.
  const { permissionOverrides, ...rest } = parsed.reply;
  return permissionOverrides?.length ? parsed.reply : rest;
}

export function answerEach<Answer>(
  cases: string[],
  getAnswer: (text: string, index: number) => Answer,
) {
  return Object.fromEntries(cases.map((text, index) => [text, getAnswer(text, index)]));
}
