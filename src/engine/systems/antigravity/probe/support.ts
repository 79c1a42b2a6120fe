// What Antigravity provides for the shared probe and hook-test code.
import { alwaysAsks } from '../../../check/rules/probe/always-asks';
import { alwaysContinues } from '../../../check/rules/probe/always-continues';
import { slow } from '../../../check/rules/probe/slow';
import type { ProbeSupport, TestSupport } from '../../../model/probe';
import { AGY_NOTE_DOCS } from '../replay/note-codes';
import { blindSpot } from './blind-spot';
import { everyModelCall } from './every-model-call';
import { guessMcpToolNames } from './mcp-names';
import { createRepeatedPayload, createTranscript, sendVariants } from './samples';

export const probeSupport: ProbeSupport = {
  rules: [alwaysContinues, everyModelCall, alwaysAsks, blindSpot, slow],
  noteDocs: AGY_NOTE_DOCS,
  sendVariants,
  repeat: createRepeatedPayload,
  guessToolNames: guessMcpToolNames,
};

export const testSupport: TestSupport = {
  toolCallField: 'toolCall',
  createSampleFiles: createTranscript,
  omittedFields: [
    'conversationId',
    'workspacePaths',
    'transcriptPath',
    'artifactDirectoryPath',
    'toolCall.id',
  ],
  rarelyReadFields: ['modelName', 'lastUserInput', 'stepIdx', 'initialNumSteps'],
};
