import { defaultPolicy } from './default-policy';
import { ignoredKeyword } from './ignored-keyword';
import { missingResult } from './missing-result';
import { notAHook } from './not-a-hook';
import { registrationNotFound } from './registration-not-found';
import { runNotAsync } from './run-not-async';
import { scanEnded } from './scan-ended';
import type { SdkRule } from './sdk-rule';

export const RULES: readonly SdkRule[] = [
  ignoredKeyword,
  missingResult,
  notAHook,
  runNotAsync,
  defaultPolicy,
  registrationNotFound,
  scanEnded,
];
