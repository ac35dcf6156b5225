import type { Collecting } from './define-source';

/** A curated list may name invented subjects, under the reserved `.example`. They count only in the sandbox, on a recording that has them. */
export function isTracked({ http, sandbox }: Collecting, name: string, url: string): boolean {
  return !name.endsWith('.example') || (sandbox && Boolean(http.recorded(url)?.length));
}
