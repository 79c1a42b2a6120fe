declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

/** The page's end of a `WebviewPage`: draws each state that arrives, and returns a function to send requests. */
export function connect<State, Request>(draw: (state: State) => void): (request: Request) => void {
  const api = acquireVsCodeApi();
  window.addEventListener('message', ({ data }: MessageEvent<State>) => draw(data));
  api.postMessage('ready');
  return (request) => api.postMessage(request);
}
