import {
  formatDuration,
  getOrigins,
  getSystem,
  planHandlerChange,
  planHandlerMove,
  planHandlerRemoval,
  quote,
  type HandlerChanges,
  type HandlerRef,
} from '../../engine/index';
import { escapeLabel } from '../escape';
import { openOrigin } from '../import/open-origin';
import type { Services } from '../services';
import { getValidationError } from '../wizard';
import { askForCommand, askForMatcher } from './ask-handler';
import { askForHandler } from './ask-hook';
import { registerEdit, type WizardContext, type EditProposal } from './edit-command';

export function registerHandlerCommands(services: Services): void {
  registerEdit(services, 'hookbench.editHandler', 'Edit handler', (wizard) =>
    edit(wizard, services),
  );
  registerEdit(services, 'hookbench.removeHandler', 'Remove handler', async (wizard) => {
    const ref = await askForHandler(wizard, 'remove-handler');
    const plan = await planHandlerRemoval(ref, wizard.set);
    return {
      plan,
      confirmation: {
        question: `Remove this handler of ${quote(ref.hook.name)}?`,
        button: 'Remove',
      },
    };
  });
  for (const [id, direction] of [
    ['hookbench.moveHandlerUp', 'up'],
    ['hookbench.moveHandlerDown', 'down'],
  ] as const) {
    registerEdit(services, id, `Move handler ${direction}`, async (wizard) => {
      const plan = planHandlerMove(
        await askForHandler(wizard, 'move-handler'),
        direction,
        wizard.set,
      );
      return { plan };
    });
  }
}

async function edit(wizard: WizardContext, services: Services): Promise<EditProposal> {
  const ref = await askForHandler(wizard, 'change-handler');
  if (getOrigins(ref, wizard.set.context).length > 0) {
    return { plan: { operations: [] }, onApplied: () => openOrigin(services, ref) };
  }
  const plan = await planHandlerChange(ref, await askForChanges(wizard, ref), wizard.set);
  return {
    plan,
    confirmation: { question: `Change this handler of ${quote(ref.hook.name)}?`, button: 'Change' },
  };
}

async function askForChanges(wizard: WizardContext, ref: HandlerRef): Promise<HandlerChanges> {
  const { file, handler } = ref;
  const { command, matcher, timeoutMs, timeoutSpan } = handler;
  const hasTool = getSystem(file.system).events.some(
    (it) => it.name === handler.event && it.hasTool,
  );
  const timeout = [
    timeoutMs !== null && formatDuration(timeoutMs),
    !timeoutSpan && '(the default)',
  ];
  const field = await wizard.ask.pick('What should change?', [
    { label: '$(terminal) Command', description: escapeLabel(command), value: 'command' },
    ...(hasTool
      ? [
          {
            label: '$(filter) Matcher',
            description: escapeLabel(matcher || 'every tool'),
            value: 'matcher',
          },
        ]
      : []),
    { label: '$(watch) Timeout', description: timeout.filter(Boolean).join(' '), value: 'timeout' },
  ]);
  const attempt = (changes: HandlerChanges): unknown => planHandlerChange(ref, changes, wizard.set);
  if (field === 'matcher') return { matcher: await askForMatcher(wizard, file, matcher) };
  if (field === 'command') {
    return {
      command: await askForCommand(wizard, file, command, (it) => attempt({ command: it })),
    };
  }
  const seconds = await wizard.ask.text({
    prompt: 'The timeout, in seconds. Leave it empty for the default.',
    value: timeoutSpan && timeoutMs !== null ? String(timeoutMs / 1000) : '',
    // "1,000" is refused, since it may mean one or a thousand.
    validate: (text) =>
      /^\s*(\d+(\.\d{1,3}|,\d{1,2})?)?\s*$/.test(text)
        ? getValidationError(() => attempt({ timeoutMs: parseTimeout(text) }))
        : 'Type a number of seconds, such as 10.',
  });
  return { timeoutMs: parseTimeout(seconds) };
}

function parseTimeout(seconds: string): number | null {
  return seconds.trim() === '' ? null : Math.round(Number(seconds.replace(',', '.')) * 1000);
}
