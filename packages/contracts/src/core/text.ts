import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, unless a byte-order mark says UTF-16, as PowerShell writes it. */
export function textOf(bytes: Uint8Array = new Uint8Array()): string {
  return legacyHookDecode(bytes, 'utf-8');
}
