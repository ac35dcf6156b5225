import { LRUCache } from 'lru-cache';

/** Each capture reads the same ten thousand spellings again. Buyers' spellings come here too, so the memory is bounded. */
export function remembered<Value>(read: (text: string) => Value): (text: string) => Value {
  const known = new LRUCache<string, { value: Value }>({ max: 50_000, memoMethod: (text) => ({ value: read(text) }) });
  return (text) => known.memo(text).value;
}
