import { badSignature } from './bad-signature';
import { defaultPolicy } from './default-policy';
import { ignoredKeyword } from './ignored-keyword';
import { missingResult } from './missing-result';
import { noPolicy } from './no-policy';
import { notAHook } from './not-a-hook';
import { registrationNotFound } from './registration-not-found';
import { runNotAsync } from './run-not-async';
import { scanEnded } from './scan-ended';
import type { SdkRule } from './sdk-rule';
import { undefinedName } from './undefined-name';
import { unknownName } from './unknown-name';

export const RULES: readonly SdkRule[] = [
  unknownName,
  undefinedName,
  badSignature,
  ignoredKeyword,
  missingResult,
  notAHook,
  runNotAsync,
  noPolicy,
  defaultPolicy,
  registrationNotFound,
  scanEnded,
];
