import type { DebugTarget } from '../../engine/index';

interface AttachConfiguration extends Record<string, unknown> {
  type: string;
  request: 'attach';
  name: string;
}

/** What the editor's debugger needs in order to attach to a handler's waiting process. */
export function createAttachConfiguration(target: DebugTarget, hook: string): AttachConfiguration {
  // The editor would fill in ${…} in a name, which can run a command.
  const common = { request: 'attach', name: `Hook: ${hook.replaceAll('$', '')}` } as const;
  const quiet = { internalConsoleOptions: 'neverOpen' };
  if (target.language === 'python') {
    const connect = { host: '127.0.0.1', port: target.port };
    return { ...common, ...quiet, type: 'debugpy', connect, redirectOutput: false };
  }
  return {
    ...common,
    ...quiet,
    type: 'node',
    websocketAddress: target.url,
    // Attaching to children would change the script's environment.
    autoAttachChildProcesses: false,
    // A global hook's source maps are outside the workspace.
    resolveSourceMapLocations: ['**', '!**/node_modules/**'],
    skipFiles: ['<node_internals>/**', '**/assets/debug/attach.cjs'],
  };
}
