import { createNote, type Note, type SharedNoteCode } from '../../../model/trace';

/** Documentation for Antigravity's own note codes that a probe reports as findings. */
export const AGY_NOTE_DOCS = {
  'bridged-script':
    "The severity varies. It is imported, and its script failed or gave a reply that the bridge can't translate.",
  'denies-by-default':
    'Error. It prints `{}`, or another object with no decision, which denies the call.',
  'no-effect': 'Warning. Its reply has a key that does nothing.',
  'overwrite-shape':
    "Error. Its `overwrite` holds `args` instead of the arguments themselves, so the intended rewrite doesn't happen.",
  'stop-decision':
    'Error. It replies to `Stop` with a `decision` such as `block` or `deny`, which lets the agent stop. Only `continue` keeps it working.',
  wedges:
    'Warning. It fails with stderr that is not UTF-8, which can leave the conversation stuck.',
};

/** Every code that an Antigravity replay uses. They appear in `--json`, so they never change. */
export type AgyNoteCode =
  | SharedNoteCode
  | keyof typeof AGY_NOTE_DOCS
  | 'allows'
  | 'asks'
  | 'chain-ended'
  | 'continues'
  | 'custom-agent'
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
  | 'prompt-handler'
  | 'sample-file'
  | 'unreadable'
  | 'version';

export const createAgyNote: (level: Note['level'], code: AgyNoteCode, text: string) => Note =
  createNote;
