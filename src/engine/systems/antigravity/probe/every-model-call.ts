import { isDeepStrictEqual } from 'node:util';
import { keepsAgentWorking } from '../../../check/rules/probe/always-continues';
import type { ProbeRule } from '../../../model/probe';
import { findNote } from '../../../model/trace';
import type { AgyNoteCode } from '../replay/note-codes';

export const everyModelCall: ProbeRule = {
  name: 'every-model-call',
  doc: 'Hint. It injects the same text before every model call.',
  async check(handler) {
    const [first] = handler.runs;
    if (!first?.trace.injected.length || keepsAgentWorking(first)) return null;
    const second = await handler.repeat(first, 1);
    if (!second || !isDeepStrictEqual(second.trace.injected, first.trace.injected)) return null;
    const note = findNote<AgyNoteCode>(second.trace.notes, 'every-model-call');
    if (!note) return null;
    return { level: 'info', text: `This hook injects the same text every time. ${note.text}` };
  },
};
