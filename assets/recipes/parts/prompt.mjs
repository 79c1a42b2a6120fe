/** The user's own words, without what the host wraps around them. */
export function extractRequest(input = '') {
  const [start, end] = [input.indexOf('<USER_REQUEST>'), input.lastIndexOf('</USER_REQUEST>')];
  const isWrapped = input.trimStart().startsWith('<USER_REQUEST>') && end > start;
  return (isWrapped ? input.slice(start + '<USER_REQUEST>'.length, end) : input).trim();
}
