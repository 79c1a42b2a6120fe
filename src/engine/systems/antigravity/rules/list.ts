import { COMMAND_RULES } from '../../../check/rules/check-command';
import { adgBridge } from './bridges/adg-bridge';
import { brokenImport } from './bridges/broken-import';
import { foreignFormat } from './bridges/foreign-format';
import { comment } from './file/comment';
import { encoding } from './file/encoding';
import { groupUnderFlatEvent } from './file/group-under-flat-event';
import { invalidHandler } from './file/invalid-handler';
import { syntax } from './file/syntax';
import { timeoutValue } from './file/timeout-value';
import { topLevelEvent } from './file/top-level-event';
import { topLevelKey } from './file/top-level-key';
import { trailingComma } from './file/trailing-comma';
import { wrongType } from './file/wrong-type';
import { promptHandler } from './handlers/prompt-handler';
import { timeoutInMilliseconds } from './handlers/timeout-in-milliseconds';
import { unsetVariable } from './handlers/unset-variable';
import { windowsQuotes } from './handlers/windows-quotes';
import { duplicateKey } from './keys/duplicate-key';
import { handlerWithoutGroup } from './keys/handler-without-group';
import { ignoredKey } from './keys/ignored-key';
import { nestedHook } from './keys/nested-hook';
import { unknownEvent } from './keys/unknown-event';
import { deadMatcher } from './matchers/dead-matcher';
import { foreignTool } from './matchers/foreign-tool';
import { invalidMatcher } from './matchers/invalid-matcher';
import { oldToolName } from './matchers/old-tool-name';
import { retiredTool } from './matchers/retired-tool';
import { misplacedFile } from './locations/misplaced-file';
import { shadowedHook } from './locations/shadowed-hook';
import { unreadSwitch } from './locations/unread-switch';
import { untrustedWorkspace } from './locations/untrusted-workspace';
import type { FileRule, HookRule } from './rule';

export const FILE_RULES: readonly FileRule[] = [
  syntax,
  encoding,
  comment,
  trailingComma,
  topLevelKey,
  topLevelEvent,
  groupUnderFlatEvent,
  wrongType,
  timeoutValue,
  invalidHandler,
  misplacedFile,
  unreadSwitch,
  untrustedWorkspace,
  shadowedHook,
  duplicateKey,
  foreignFormat,
];

export const HOOK_RULES: readonly HookRule[] = [
  handlerWithoutGroup,
  unknownEvent,
  nestedHook,
  ignoredKey,
  oldToolName,
  foreignTool,
  deadMatcher,
  invalidMatcher,
  retiredTool,
  timeoutInMilliseconds,
  promptHandler,
  brokenImport,
  adgBridge,
];

export const HANDLER_RULES = [...COMMAND_RULES, unsetVariable, windowsQuotes];

export const RULES = [...FILE_RULES, ...HOOK_RULES, ...HANDLER_RULES];
