import { EVENTS, PACKAGE } from './events';

const SHARED_NAMES = [
  ...EVENTS.flatMap(({ name, baseClass }) => [name, baseClass]),
  ...['HookContext', 'DecideHook', 'InspectHook', 'TransformHook'],
];

/** The public names of the two modules that people import as `hooks`. */
export const HOOK_MODULES: ReadonlyMap<string, readonly string[]> = new Map([
  [`${PACKAGE}.hooks`, [...SHARED_NAMES, 'hooks', 'hook_runner', 'policy']],
  [
    `${PACKAGE}.hooks.hooks`,
    [
      ...SHARED_NAMES,
      ...['Hook', 'SessionContext', 'TurnContext', 'OperationContext'],
      ...['AskQuestionInteractionSpec', 'HookResult', 'QuestionHookResult', 'types'],
      ...['Any', 'Generic', 'R', 'T', 'TypeVar', 'abc', 'annotations', 'functools', 'inspect'],
      'state_module',
    ],
  ],
]);
