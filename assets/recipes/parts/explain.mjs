/** In a Hookbench replay, shows work that leaves no trace in the reply. The agent never gets it. */
export function explain(text) {
  if (process.env.HOOKBENCH_SCRATCH) console.error(text);
}
