// JSON.stringify escapes exactly these two: NUL and half of a surrogate pair. Postgres stores neither, and neither can be signed.
const UNSTORABLE_ESCAPE = /\\u(0000|d[89a-f])/;

export function storableText(text: string): string {
  return text.replaceAll('\0', '').toWellFormed();
}

/** The value with every string and key in it made storable. */
export function storable<Value>(value: Value): Value {
  const json = JSON.stringify(value);
  if (!UNSTORABLE_ESCAPE.test(json)) return value;
  return JSON.parse(json, (_key, inner: unknown) => {
    if (typeof inner === 'string') return storableText(inner);
    if (inner === null || typeof inner !== 'object' || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, member]) => [storableText(key), member]));
  }) as Value;
}
