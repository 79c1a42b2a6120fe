/** Whether a key only documents the file, like `description`, so that ignoring it does no harm. */
export function isMetadataKey(key: string): boolean {
  return /^([$_#/]|x-|(schema_?)?version$|(description|name|id|title|label|comments?|notes?|author|license|generated\w*|managed_?by)$)/i.test(
    key,
  );
}
