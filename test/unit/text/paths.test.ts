import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { createContext, formatPath } from '../../../src/engine/index';

test.each([
  [['/p/app'], '/p/app/x', 'x'],
  [['/p/app'], '/p/app', '.'],
  [['/p/app'], '/home/x', join('~', 'x')],
  [['/p/app'], '/p/apple', resolve('/p/apple')],
  [['/p/app', '/p/lib'], '/p/app/x', join('app', 'x')],
  [['/p/app', '/p/lib'], '/p/lib', 'lib'],
  [['/p/app', '/home/app'], '/home/app/x', join('~', 'app', 'x')],
])('with the roots %j, %s is shown as %s', (workspaces, path, shown) => {
  const context = createContext({ workspaces, home: resolve('/home') });
  expect(formatPath(resolve(path), context)).toBe(shown);
});
