const tasks = new Set<() => void>();

/** The latest come first, so that a process is ended before its folder is removed. */
function runAll(): void {
  for (const task of [...tasks].reverse()) task();
}

/** Runs a task if Hookbench exits first. One listener serves them all, since Node warns of many. */
export function onExit(task: () => void): void {
  if (tasks.size === 0) process.on('exit', runAll);
  tasks.add(task);
}

export function offExit(task: () => void): void {
  tasks.delete(task);
  if (tasks.size === 0) process.off('exit', runAll);
}
