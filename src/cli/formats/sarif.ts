// `--format sarif`: findings as a SARIF 2.1.0 log, for code scanning.
import { pathToFileURL } from 'node:url';
import type { Location, Log, Message, Notification, ReportingDescriptor } from 'sarif';
import { version } from '../../../package.json';
import {
  formatFinding,
  formatUnchecked,
  getAllRules,
  getProbeRules,
  type Context,
  type FileReport,
  type Position,
  type Unchecked,
} from '../../engine/index';
import { escapeSarifMessage } from './escape';
import { toRepositoryPath } from './repository-path';

const SCHEMA =
  'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

export interface SarifInput {
  reports: readonly FileReport[];
  unchecked: readonly Unchecked[];
  notes: readonly string[];
}

export function createSarifLog({ reports, unchecked, notes }: SarifInput, context: Context): Log {
  const rules = [...new Set(reports.flatMap(({ findings }) => findings.map(({ rule }) => rule)))];
  const notifications: Notification[] = [
    ...unchecked.map((item): Notification => ({
      level: item.level === 'warning' ? 'warning' : 'note',
      message: toMessage(formatUnchecked(item, context)),
      locations: [toLocation(item.path, context)],
    })),
    ...notes.map((text): Notification => ({ level: 'note', message: toMessage(text) })),
  ];
  return {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Hookbench', version, rules: rules.map(describeRule) } },
        columnKind: 'utf16CodeUnits',
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: reports.flatMap(({ path, findings }) =>
          findings.map((finding) => ({
            ruleId: finding.rule,
            ruleIndex: rules.indexOf(finding.rule),
            level: finding.severity === 'hint' ? 'note' : finding.severity,
            message: toMessage(formatFinding(finding)),
            locations: [toLocation(path, context, finding)],
          })),
        ),
      },
    ],
  };
}

function describeRule(id: string): ReportingDescriptor {
  const rule = getAllRules().find(({ name }) => name === id);
  const doc = (rule ?? getProbeRules().find(({ name }) => name === id))?.doc;
  return {
    id,
    shortDescription: toMessage(rule?.summary ?? id),
    ...(doc && { help: { ...toMessage(doc), markdown: doc } }),
  };
}

function toMessage(text: string): Message & { text: string } {
  return { text: escapeSarifMessage(text) };
}

function toLocation(path: string, context: Context, position?: Position): Location {
  const name = toRepositoryPath(path, context);
  const uri = name?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(path).href;
  return {
    physicalLocation: {
      artifactLocation: { uri },
      ...(position && { region: { startLine: position.line, startColumn: position.column } }),
    },
  };
}
