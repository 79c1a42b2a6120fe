// Connects the hook tests to the Testing view, and marks untested hooks in the Hooks view.
import type * as vscode from 'vscode';
import { findUntestedHandlers } from '../../engine/index';
import type { Services } from '../services';
import { TestCatalog } from './test-catalog';
import { TestRunner } from './test-runner';

export interface Suite {
  catalog: TestCatalog;
  runner: TestRunner;
}

/** Shows the hook tests in the Testing view until the extension is deactivated. */
export function openSuite(services: Services): Suite {
  const catalog = new TestCatalog(services);
  services.extension.subscriptions.push(catalog, markUntested(catalog, services));
  void services.commands.attempt(() => catalog.reload());
  return { catalog, runner: new TestRunner(catalog, services) };
}

const createKey = (...parts: (string | null)[]): string => JSON.stringify(parts);

/** Marks a hook that no test runs. If tests run only some of its handlers, marks the others. */
function markUntested(catalog: TestCatalog, { tree }: Services): vscode.Disposable {
  let marked = new Set<string>();
  tree.addDecorator(({ kind, file, hook, handlerId }) => {
    if (kind !== 'hook' && kind !== 'handler') return null;
    if (!marked.has(createKey(file, hook, kind === 'hook' ? null : handlerId))) return null;
    const tooltip = `No test runs this ${kind}. Replay an event, and choose "Save as test".`;
    return { description: 'untested', tooltip };
  });
  return catalog.onDidChange(({ set, files }) => {
    const untested = findUntestedHandlers(set, files);
    const handlers = new Set(untested.map(({ handler }) => handler));
    const keys = untested.map(({ file, hook, handler }) =>
      createKey(
        file.path,
        hook.name,
        hook.handlers.every((other) => handlers.has(other)) ? null : handler.id,
      ),
    );
    const isSame = keys.every((key) => marked.has(key)) && new Set(keys).size === marked.size;
    marked = new Set(keys);
    if (!isSame) tree.redraw();
  });
}
