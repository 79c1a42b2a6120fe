/**
 * A hook test can't know how the project's own command ends, so its payload may ask for one that
 * passes or fails. Returns that command, or null. It is always null under the agent.
 */
export function getStandInCommand({ standIn }) {
  if (!process.env.HOOKBENCH_SCRATCH) return null;
  if (standIn === 'passes') return 'exit 0';
  return standIn === 'fails' ? 'echo A made-up finding&& exit 1' : null;
}
