import { Option } from 'commander';
import { InputError } from '../../engine/index';
import { filterOutput } from '../output';
import { escapeLogText } from './escape';

export type Format = 'text' | 'json' | 'github' | 'sarif';

export interface FormatOptions {
  format?: Format;
  json?: boolean;
}

/** `--format`, which takes `text`, `json` and these. */
export function createFormatOption(...more: Format[]): Option {
  const option = new Option('--format <name>', 'how to print the result');
  return option.choices(['text', 'json', ...more]);
}

/** The format to print in. After `github`, no printed text can pass for a workflow command. */
export function selectFormat({ format, json }: FormatOptions): Format {
  if (json && format !== undefined && format !== 'json')
    throw new InputError(`--json and --format ${format} ask for different output. Give one.`);
  if (format === 'github') filterOutput(escapeLogText);
  return format ?? (json ? 'json' : 'text');
}
