// What Antigravity provides for the shared probe and hook-test code.
import { alwaysAsks } from '../../../check/rules/probe/always-asks';
import { alwaysContinues } from '../../../check/rules/probe/always-continues';
import { slow } from '../../../check/rules/probe/slow';
import type { ProbeSupport, TestSupport } from '../../../model/probe';
import { EVENTS } from '../facts/events';
import { AGY_NOTE_DOCS } from '../replay/note-codes';
import { blindSpot } from './blind-spot';
import { everyModelCall } from './every-model-call';
import { guessMcpToolNames } from './mcp-names';
import { createRepeatedPayload, sendVariants } from './samples';

export const probeSupport: ProbeSupport = {
  rules: [alwaysContinues, everyModelCall, alwaysAsks, blindSpot, slow],
  guardEvents: EVENTS.filter(({ toolPhase }) => toolPhase === 'before').map(({ name }) => name),
  noteDocs: AGY_NOTE_DOCS,
  sendVariants,
  repeat: createRepeatedPayload,
  guessToolNames: guessMcpToolNames,
};

export const testSupport: TestSupport = {
  toolCallField: 'toolCall',
  omittedFields: [
    'conversationId',
    'workspacePaths',
    'transcriptPath',
    'artifactDirectoryPath',
    'toolCall.id',
  ],
  rarelyReadFields: ['modelName', 'lastUserInput', 'stepIdx', 'initialNumSteps'],
};
