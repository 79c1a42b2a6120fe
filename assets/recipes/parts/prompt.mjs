/** The user's prompt, without the tags that Antigravity wraps it in. */
export function extractRequest(input = '') {
  const [start, end] = [input.indexOf('<USER_REQUEST>'), input.lastIndexOf('</USER_REQUEST>')];
  const isWrapped = input.trimStart().startsWith('<USER_REQUEST>') && end > start;
  return (isWrapped ? input.slice(start + '<USER_REQUEST>'.length, end) : input).trim();
}
