/** Text as one word for sh, in which nothing is expanded. */
export function quoteForSh(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
