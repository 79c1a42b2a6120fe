/**
 * Calls `handle(payload, event)` and prints what it returns. Returning nothing prints nothing, the
 * only neutral reply: even `{}` denies a tool call. If `handle` throws, the agent carries on.
 */
export async function runHook(handle) {
  try {
    const payload = await readPayload();
    // Antigravity before 1.5.4 doesn't name the event, so hooks.json passes it as an argument.
    const reply = await handle(payload, process.argv[2] ?? payload.hookEventName);
    if (reply) process.stdout.write(JSON.stringify(reply));
  } catch (error) {
    console.error(`${process.argv[1]}: ${error.message}`);
  }
}

/** Antigravity may leave stdin open, so this stops reading as soon as the JSON is complete. */
async function readPayload() {
  let text = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    text += chunk;
    try {
      if (/^$|\}$/.test(chunk.trimEnd())) return JSON.parse(text);
    } catch {
      // That brace was not the last one.
    }
  }
  return JSON.parse(text || '{}');
}
