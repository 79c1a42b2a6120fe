import { createNote, type Note, type SharedNoteCode } from '../../../model/trace';

/** Faults in one handler. A probe reports each as a finding, with the code as its rule name. */
export const HANDLER_FAULT_CODES = [
  'bridged-script',
  'denies-by-default',
  'no-effect',
  'overwrite-shape',
  'prompt-handler',
  'stop-decision',
  'wedges',
] as const;

/** Every code that an Antigravity replay uses. They appear in `--json`, so they never change. */
export type AgyNoteCode =
  | SharedNoteCode
  | (typeof HANDLER_FAULT_CODES)[number]
  | 'allows'
  | 'asks'
  | 'chain-ended'
  | 'continues'
  | 'deprecated'
  | 'every-model-call'
  | 'exit-2'
  | 'failure-policy'
  | 'handler-without-group'
  | 'inferred'
  | 'late-rewrite'
  | 'matcher'
  | 'misplaced'
  | 'order-varies'
  | 'unreadable'
  | 'version';

export const createAgyNote: (level: Note['level'], code: AgyNoteCode, text: string) => Note =
  createNote;
