import { createContext, describeError } from '../engine/index';
import { stopRecording } from '../engine/systems/antigravity/index';

// The editor runs this with plain Node, at its first start after the extension was uninstalled.
stopRecording(createContext()).catch((error: unknown) => {
  console.error(describeError(error));
  process.exitCode = 1;
});
