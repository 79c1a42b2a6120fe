import type { JsonObject } from './json';
import type { HookEvent } from './trace';

/** What tests and probes must know of a host to treat its hooks fairly. All of it is optional. */
export interface ProbeSupport {
  /** Makes the host's own files that a sample names, such as a transcript, real inside `folder`. */
  stage?(payload: JsonObject, folder: string): JsonObject;
  /**
   * Forms of a sample whose tool call names a file, the most lifelike first. Nothing may be made
   * in the workspace, so each is unlike a real call in some way, and a hook need only survive one.
   */
  withRealFile?(sample: HookEvent, folder: string): JsonObject[];
  /** A sample that is just as harmless, but that a guard is likely to refuse; or null. */
  decoy?(sample: HookEvent): JsonObject | null;
  /** The event as it comes after `times` earlier ones in a turn; null if it doesn't come again. */
  repeat?(payload: JsonObject, times: number): JsonObject | null;
  /** Names that the host can send, beyond its known tools, and that the matcher may select. */
  openToolNames?(matcher: string): string[];
  /** Why a handler with this source would find nothing in calls to these tools; or null. */
  misreading?(source: string, tools: readonly string[]): string | null;
  /** Dotted paths of fields that mean nothing outside their own conversation. */
  localFields?: readonly string[];
  /** Fields that differ from event to event, and that few hooks read. */
  incidentalFields?: readonly string[];
}
