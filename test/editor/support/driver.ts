import { EventEmitter, once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** Opens the socket to `driver/`, the extension that calls the vscode API for the tests. */
export function listenForDriver(folder: string) {
  const address = join(process.platform === 'win32' ? '\\\\?\\pipe' : '', folder, 'driver.sock');
  const replies = new EventEmitter();
  let current: Socket | undefined;
  let lastId = 0;

  const server = createServer((socket) => {
    current = socket;
    createInterface({ input: socket })
      .on('line', (line) => {
        const reply = JSON.parse(line);
        replies.emit(String(reply.id), reply);
      })
      // Closing or reloading a window resets the connection.
      .on('error', () => socket.destroy());
  }).listen(address);

  return {
    address,
    nextConnection: (timeoutMs: number) =>
      once(server, 'connection', { signal: AbortSignal.timeout(timeoutMs) }),
    async call(source: string, args: unknown[]) {
      const id = String(++lastId);
      current!.write(`${JSON.stringify({ id, source, args })}\n`);
      const [{ value, error }] = await once(replies, id);
      if (error) throw new Error(`In the extension host: ${error}`);
      return value;
    },
    close() {
      current?.destroy();
      server.close();
    },
  };
}
