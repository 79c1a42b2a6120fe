import { START } from '../../../../text/span';
import { checkRegistryTypes } from '../../discovery/field-types';
import { describeEvidence } from '../../discovery/plugin-registry';
import { inspectSettings } from '../../discovery/settings-file';
import type { FileRule } from '../rule';

export const pluginRegistry: FileRule = {
  name: 'plugin-registry',
  summary: 'A `plugins.json` with a field of the wrong type',
  doc: "Where it is still clear which plugin was meant, `misplaced-file` reports that plugin's hooks instead. An entry whose path doesn't exist is named as not checked, and counts as this rule.",
  example: { files: { '.agents/plugins.json': { entries: true } } },
  *check({ file: { path, discovery, scope } }) {
    if (discovery !== 'definition' || scope !== 'plugin') return;
    const registry = inspectSettings(path, checkRegistryTypes);
    if (!registry?.error) return;
    yield {
      severity: 'warning',
      effect: 'never-runs',
      message: `This file ${registry.error}. It registers nothing, so its plugins' hooks never run.${describeEvidence(registry)}`,
      suggestion: 'Write it as { "entries": [{ "path": "FOLDER" }] }.',
      span: START,
    };
  },
};
