import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createContext } from '../src/engine/index';
import { openDocument, getTextsByPath, toUri } from '../src/server/document';
import { getCodeLenses } from '../src/server/features/code-lens';
import { getCompletions } from '../src/server/features/completion';
import { getDiagnostics } from '../src/server/features/diagnostics';
import { readSettings } from '../src/server/settings';
import { interleave, ratio, type Result } from './measure';

const HOOK = { PreToolUse: [{ matcher: 'run_command', hooks: [{ command: 'sh guard.sh' }] }] };

export async function run(folder: string): Promise<Result[]> {
  mkdirSync(join(folder, '.agents'));
  writeFileSync(join(folder, '.agents', 'guard.sh'), '');
  const { small, large } = await interleave(15, {
    small: prepareKeystroke(folder, 100),
    large: prepareKeystroke(folder, 1000),
  });
  return [ratio('A keystroke among 1,000 hooks, to one among 100', large, small, 11)];
}

/** All that the server does after one change: load, check, CodeLens and a completion. */
function prepareKeystroke(folder: string, hooks: number): () => Promise<void> {
  const named = Array.from({ length: hooks }, (_, index) => [`hook-${index}`, HOOK]);
  const text = JSON.stringify(Object.fromEntries(named), null, 2);
  const buffer = TextDocument.create(toUri(join(folder, '.agents', 'hooks.json')), 'json', 1, text);
  const unsaved = getTextsByPath([buffer]);
  const context = createContext({ workspaces: [folder], home: folder, unsaved });
  const cursor = buffer.positionAt(text.lastIndexOf('run_command'));
  const settings = readSettings(null);
  return async () => {
    const document = await openDocument(buffer, context);
    const offered = document ? getCompletions(document, cursor, settings) : [];
    if (!document || offered.length === 0) throw new Error('Nothing was completed');
    getDiagnostics(document, settings);
    getCodeLenses(document, settings);
  };
}
