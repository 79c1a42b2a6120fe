import type { ScriptGuide } from '../../../model/hook-edit';
import { validEvent } from './values';

export function scriptGuide(event: string): ScriptGuide {
  return { neutral: null, example: validEvent(event).scriptExample };
}
