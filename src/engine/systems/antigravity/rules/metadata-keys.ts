/** Keys that only say something to a reader, so that nothing is lost when Antigravity ignores them. */
export function isMetadataKey(key: string): boolean {
  return /^([$_#/]|x-|(schema_?)?version$|(description|name|id|title|label|comments?|notes?|author|license|generated\w*|managed_?by)$)/i.test(
    key,
  );
}
