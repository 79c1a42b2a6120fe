import type { Finding } from '../../model/finding';

/** A fault that a probe has seen, before it is placed on its handler. */
export type Symptom = Pick<Finding, 'rule' | 'severity' | 'effect' | 'message'>;

export function risk(
  rule: string,
  message: string,
  severity: Finding['severity'] = 'warning',
): Symptom {
  return { rule, severity, effect: 'risk', message };
}
