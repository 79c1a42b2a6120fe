// What Antigravity sends on stdin.

import { isJsonObject, type JsonObject } from '../../engine/text/json';

export interface ToolCall {
  name: string;
  args?: JsonObject | null;
  id?: string;
}

/** The fields that the bridge reads. Which are present depends on the event and the version. */
export interface Payload {
  conversationId?: string;
  workspacePaths?: string[];
  cwd?: string;
  transcriptPath?: string;
  modelName?: string;
  lastUserInput?: string;
  toolCall?: ToolCall | null;
  stepIdx?: number;
  error?: string;
  invocationNum?: number;
  executionNum?: number;
  continuationActive?: boolean;
  terminationReason?: string;
}

/** Some builds of Antigravity leave stdin open, so this stops as soon as the JSON is complete. */
export async function readPayload(): Promise<Payload> {
  const chunks: string[] = [];
  for await (const chunk of process.stdin.setEncoding('utf8') as AsyncIterable<string>) {
    chunks.push(chunk);
    if (!chunk.trimEnd().endsWith('}')) continue;
    const payload = parseObject(chunks.join(''));
    if (payload) return payload;
  }
  throw new Error('stdin held no JSON object.');
}

/** Null for anything but the text of a JSON object. */
export function parseObject(text: string): JsonObject | null {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : null;
  } catch {
    return null;
  }
}
