import { alwaysAsks } from '../../../check/rules/probe/always-asks';
import { alwaysContinues } from '../../../check/rules/probe/always-continues';
import { slow } from '../../../check/rules/probe/slow';
import type { ProbeSupport, TestSupport } from '../../../model/probe';
import { AGY_FAULTS } from '../replay/note-codes';
import { blindSpot } from './blind-spot';
import { everyModelCall } from './every-model-call';
import { guessMcpToolNames } from './mcp-names';
import { createRepeatedPayload, createTranscript, sendVariants } from './samples';

export const probeSupport: ProbeSupport = {
  rules: [alwaysContinues, everyModelCall, alwaysAsks, blindSpot, slow],
  faults: AGY_FAULTS,
  sendVariants,
  repeat: createRepeatedPayload,
  guessToolNames: guessMcpToolNames,
};

export const testSupport: TestSupport = {
  toolCallField: 'toolCall',
  createSampleFiles: createTranscript,
  localFields: [
    'conversationId',
    'workspacePaths',
    'transcriptPath',
    'artifactDirectoryPath',
    'toolCall.id',
  ],
  rarelyReadFields: ['modelName', 'lastUserInput', 'stepIdx', 'initialNumSteps'],
  isImplied: true,
};
