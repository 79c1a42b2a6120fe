/** Keeps a window off the network, and free of whatever would come between a test and the UI. */
export const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'testing.automaticallyOpenTestResults': 'neverOpen',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,

  // Defaults that differ between a browser and the desktop.
  'files.autoSave': 'off',
  'files.enableTrash': false,
  'files.simpleDialog.enable': true,
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'workbench.colorTheme': 'Default Dark Modern',

  // Opening a script would start two TypeScript servers, which download typings with npm.
  'files.associations': { '*.js': 'plaintext', '*.mjs': 'plaintext' },

  // Sticky rows repeat a tree's rows, and motion costs time without a graphics card.
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'workbench.reduceMotion': 'on',
  'workbench.tree.enableStickyScroll': false,
};
