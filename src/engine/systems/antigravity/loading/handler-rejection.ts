import { quote } from '../../../text/format';
import { getString, type JsonNode } from '../../../text/json-document';
import { toSpan } from '../../../text/span';
import type { EventFact } from '../facts/events';
import type { Rejection } from '../model';
import { getClearableField, getScalarField } from './go-fields';
import { rejection } from './rejection';

/** The host validates the handlers that decoding left it with. */
export function handlerRejection(handler: JsonNode, event: EventFact): Rejection | null {
  const [type, command] = [getScalarField(handler, 'type'), getScalarField(handler, 'command')];
  const typeName = getString(type) ?? '';
  if (!['', 'command', 'prompt'].includes(typeName)) {
    const reason = `${quote(typeName)} is not a type of handler`;
    return rejection('handler-type', type, reason, 'Write "command", in lower case.');
  }
  if (getString(command)) {
    const rival = ['prompt', 'model'].find((field) => getString(getScalarField(handler, field)));
    if (rival === undefined) return null;
    const reason = `a handler has both "command" and "${rival}"`;
    const property = getScalarField(handler, rival)?.parent ?? handler;
    return rejection('command-with-prompt', property, reason, `Remove "${rival}".`);
  }
  // A command of the wrong type has been reported already.
  if (typeName === 'prompt' || (command !== null && command.type !== 'string')) return null;

  const group = getClearableField(handler, 'hooks');
  if (group && !event.hasTool) {
    const reason = `${event.name} takes handlers directly, so this group is read as a handler with no "command"`;
    const cure = 'Move the handlers out of "hooks".';
    return rejection('group-under-flat-event', handler, reason, cure, {
      span: toSpan(group.keyNode),
    });
  }
  const reason = `a ${event.name} handler has ${command ? 'an empty' : 'no'} "command"`;
  return rejection('missing-command', handler, reason, 'Give it one, or remove the handler.', {
    span: toSpan(command ?? handler),
    isInferred: handler.type === 'null',
  });
}
