import { AGENTS } from '../../../../agents/agents';
import type { Context } from '../../../../model/context';
import { InputError } from '../../../../text/errors';
import { formatList } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import type { ParsedHandler } from '../../bridges/source-file';
import { findUnsupportedAgent } from '../../bridges/unsupported-agents';
import type { ImportRequest } from '../model';

/** An agent that the user names is believed. */
export function requireSupportedAgent(
  { path, agent }: ImportRequest,
  handlers: readonly ParsedHandler[],
  context: Context,
): void {
  if (agent) return;
  const title = findUnsupportedAgent(path, handlers);
  if (title === null) return;
  const supported = formatList(
    Object.values(AGENTS).map((it) => it.title),
    'and',
  );
  throw new InputError(
    `${formatPath(path, context)} is written for ${title}, whose hooks can't be imported. Nothing was changed. The import supports ${supported}.`,
  );
}
