import type { ProbeSupport } from '../../../model/system';
import type { JsonObject } from '../../../text/json';
import { mcpNamesFor } from './mcp-names';
import { misreading } from './misreading';
import { decoy, stageConversation, withRealFile } from './sample-files';

export const probeSupport: ProbeSupport = {
  stage: stageConversation,
  withRealFile,
  decoy,
  repeat,
  openToolNames: mcpNamesFor,
  misreading,
  localFields: [
    'conversationId',
    'workspacePaths',
    'transcriptPath',
    'artifactDirectoryPath',
    'toolCall.id',
  ],
  incidentalFields: ['modelName', 'lastUserInput', 'stepIdx', 'initialNumSteps'],
};

function repeat(payload: JsonObject, times: number): JsonObject | null {
  if ('invocationNum' in payload) {
    return { ...payload, invocationNum: times, initialNumSteps: 1 + 2 * times };
  }
  if (!('executionNum' in payload)) return null;
  const flag: JsonObject = 'continuationActive' in payload ? { continuationActive: true } : {};
  return { ...payload, executionNum: times, ...flag };
}
