import {
  formatDuration,
  getSystem,
  planHandlerChange,
  planHandlerMove,
  planHandlerRemoval,
  quote,
  type HandlerChanges,
  type HandlerRef,
} from '../../engine/index';
import { plainLabel } from '../plain-text';
import type { Services } from '../services';
import { refusalOf } from '../wizard';
import { askForCommand, askForMatcher } from './ask-handler';
import { askForHandler } from './ask-hook';
import { registerEdit, type Asking, type Proposal } from './run-plan';

export function registerHandlerCommands(services: Services): void {
  registerEdit(services, 'hookbench.editHandler', 'Edit handler', edit);
  registerEdit(services, 'hookbench.removeHandler', 'Remove handler', async (asking) => {
    const declared = await askForHandler(asking, 'remove-handler');
    const plan = await planHandlerRemoval(declared, asking.set);
    return { plan, question: `Remove this handler of ${quote(declared.hook.name)}?` };
  });
  for (const [id, direction] of [
    ['hookbench.moveHandlerUp', 'up'],
    ['hookbench.moveHandlerDown', 'down'],
  ] as const) {
    registerEdit(services, id, `Move handler ${direction}`, async (asking) => {
      const plan = planHandlerMove(
        await askForHandler(asking, 'move-handler'),
        direction,
        asking.set,
      );
      return { plan };
    });
  }
}

async function edit(asking: Asking): Promise<Proposal> {
  const declared = await askForHandler(asking, 'change-handler');
  const plan = await planHandlerChange(declared, await askForChanges(asking, declared), asking.set);
  return { plan, question: `Change this handler of ${quote(declared.hook.name)}?` };
}

async function askForChanges(asking: Asking, declared: HandlerRef): Promise<HandlerChanges> {
  const { file, handler } = declared;
  const { command, matcher, timeoutMs, timeoutSpan } = handler;
  const hasTool = getSystem(file.system).events.some(
    (it) => it.name === handler.event && it.hasTool,
  );
  const timeout = [
    timeoutMs !== null && formatDuration(timeoutMs),
    !timeoutSpan && '(the default)',
  ];
  const field = await asking.ask.pick('What should change?', [
    { label: '$(terminal) Command', description: plainLabel(command), value: 'command' },
    ...(hasTool
      ? [
          {
            label: '$(filter) Matcher',
            description: plainLabel(matcher || 'every tool'),
            value: 'matcher',
          },
        ]
      : []),
    { label: '$(watch) Timeout', description: timeout.filter(Boolean).join(' '), value: 'timeout' },
  ]);
  const attempt = (changes: HandlerChanges): unknown =>
    planHandlerChange(declared, changes, asking.set);
  if (field === 'matcher') return { matcher: await askForMatcher(asking, file, matcher) };
  if (field === 'command') {
    return {
      command: await askForCommand(asking, file, command, (it) => attempt({ command: it })),
    };
  }
  const seconds = await asking.ask.text({
    prompt: 'The timeout, in seconds. Leave it empty for the default.',
    value: timeoutSpan && timeoutMs !== null ? String(timeoutMs / 1000) : '',
    validate: (text) =>
      /^\s*(\d+([.,]\d+)?)?\s*$/.test(text)
        ? refusalOf(() => attempt({ timeoutMs: millisecondsIn(text) }))
        : 'Type a number of seconds, such as 10.',
  });
  return { timeoutMs: millisecondsIn(seconds) };
}

function millisecondsIn(seconds: string): number | null {
  return seconds.trim() === '' ? null : Math.round(Number(seconds.replace(',', '.')) * 1000);
}
