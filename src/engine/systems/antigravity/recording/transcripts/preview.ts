// Reads only the start of a file, to recognize a transcript and to give it a title.
import { basename, isAbsolute } from 'node:path';
import { InputError } from '../../../../text/errors';
import { asString } from '../../../../text/json';
import { COMPACT_TRANSCRIPT, extractPrompt, PROMPT_ROW } from '../../facts/transcripts';
import { LineFile } from './line-file';
import { statTranscript, type Transcript } from './locate';
import { getCalls, parseRow, type Row } from './rows';

const PREVIEW_BYTES = 512 * 1024;
const PREVIEW_CALLS = 10;
const RECOGNIZING_BYTES = 16 * 1024;
const ROW_KEY = '"step_index"';
/** How that key looks when UTF-16 is read as UTF-8. */
const UTF16_ROW_KEY = [...ROW_KEY].join('\0');

/** What the first rows of a conversation tell about it. */
export interface ConversationPreview {
  prompt: string | null;
  /** The absolute paths that its first tool calls name. */
  paths: string[];
}

/** Null for a file that is not a transcript. */
export async function recognizeTranscript(path: string): Promise<Transcript | null> {
  const transcript = statTranscript(path);
  if (!transcript) return null;
  for await (const text of readFirstLines(path, RECOGNIZING_BYTES)) {
    // A log can be one long line, which is not worth parsing here.
    if (text.includes(ROW_KEY) && parseRow(text)) return transcript;
    if (text.includes(UTF16_ROW_KEY)) {
      throw new InputError(
        `${path} is a transcript that was converted to UTF-16. Use the original, which is UTF-8.`,
      );
    }
  }
  return null;
}

export async function previewTranscript({ path }: Transcript): Promise<ConversationPreview> {
  const isCompact = basename(path) === COMPACT_TRANSCRIPT;
  const paths: string[] = [];
  let first: Row | null = null;
  let calls = 0;
  for await (const text of readFirstLines(path, PREVIEW_BYTES)) {
    const row = parseRow(text);
    if (!row) continue;
    if (row.type === PROMPT_ROW && (!first || row.step_index < first.step_index)) first = row;
    for (const { args } of getCalls(row, isCompact)) {
      calls++;
      paths.push(
        ...Object.values(args)
          .map(asString)
          .filter((value) => isAbsolute(value) && !value.includes('\n')),
      );
    }
    if (first && calls >= PREVIEW_CALLS) break;
  }
  return { prompt: first && extractPrompt(asString(first.content)), paths };
}

async function* readFirstLines(path: string, bytes: number): AsyncGenerator<string> {
  const file = await LineFile.open(path);
  try {
    for await (const { text } of file.readLines(bytes)) if (text) yield text;
  } finally {
    await file.close();
  }
}
