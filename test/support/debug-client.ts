import { connect, type Socket } from 'node:net';

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Message = Record<string, any>;

/** Enough of the Debug Adapter Protocol to stand in for an editor. */
export class DebugClient {
  private readonly socket: Socket;
  private readonly received: Message[] = [];
  private readonly waiting: (() => void)[] = [];
  private sequence = 0;

  constructor({ host, port }: { host: string; port: number }) {
    let unread = Buffer.alloc(0);
    this.socket = connect(port, host).on('error', () => undefined);
    this.socket.on('data', (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString()));) {
        const end = header[0].length + Number(header[1]);
        if (unread.length < end) break;
        this.received.push(JSON.parse(unread.subarray(header[0].length, end).toString()));
        unread = unread.subarray(end);
      }
      this.waiting.splice(0).forEach((wake) => wake());
    });
  }

  send(command: string, args: object = {}) {
    const seq = ++this.sequence;
    const body = JSON.stringify({ seq, type: 'request', command, arguments: args });
    this.socket.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    return this.waitFor((message) => message.request_seq === seq);
  }

  event(name: string) {
    return this.waitFor(({ event }) => event === name);
  }

  close() {
    this.socket.destroy();
  }

  private async waitFor(matches: (message: Message) => boolean): Promise<Message> {
    while (!this.received.some(matches)) await new Promise<void>((wake) => this.waiting.push(wake));
    return this.received.find(matches)!.body;
  }
}
