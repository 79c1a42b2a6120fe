import { join } from 'node:path';
import { memoize } from '../../../../model/context';
import { formatPath } from '../../../../text/paths';
import { START } from '../../../../text/span';
import { findPluginSetting } from '../../discovery/plugins';
import { inspectSettings } from '../../discovery/settings-file';
import { INFERRED } from '../../facts/fact';
import { getGlobalFolder, USER_SETTINGS } from '../../facts/locations';
import type { FileRule } from '../rule';

export const unreadSwitch: FileRule = {
  name: 'unread-switch',
  summary: "A plugin's `enabled` setting in a `config.json` that doesn't parse",
  doc: 'The plugin is then on or off as its manifest says, whatever the setting says.',
  example: {
    files: {
      '.agents/plugins/notify/plugin.json': {},
      '.agents/plugins/notify/hooks.json': { notify: { Stop: [{ command: 'true' }] } },
      '~/.gemini/config/config.json': '{ "plugins": { "notify": { "enabled": false } }\n',
    },
  },
  *check({ file: { plugin, discovery }, context }) {
    if (!plugin || discovery !== 'read' || context.workspaceOnly) return;
    const path = join(getGlobalFolder(context.home), USER_SETTINGS);
    const settings = memoize(context, 'inspected settings', path, () => inspectSettings(path));
    if (
      !settings?.error ||
      findPluginSetting(settings.value, plugin.name).enabled !== !plugin.enabled
    )
      return;
    const [effect, action] = plugin.enabled ? ['still run', 'disable'] : ['never run', 'enable'];
    yield {
      severity: 'warning',
      effect: plugin.enabled ? 'risk' : 'never-runs',
      message: `${formatPath(path, context)} ${settings.error}. It can't ${action} this plugin, so these hooks ${effect}. ${INFERRED}`,
      suggestion: 'Fix that file.',
      span: START,
    };
  },
};
