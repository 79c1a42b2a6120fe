// The files of an installed guard, as the code that moves and deletes hooks sees them.
import type { Span } from '../text/span';

/** Both are absolute, and either file may be missing. */
export interface GuardFiles {
  runtime: string;
  policy: string;
}

export interface GuardHandler extends GuardFiles {
  /** Of the policy's word in the handler's `command`. */
  policySpan: Span;
  /** Where the command runs. */
  folder: string;
}
