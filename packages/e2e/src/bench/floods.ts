// The large bodies that one account sends in the fairness benchmark. Every package in them is invented.
import { CHECK_LIMITS } from '@fairfeed/contracts/security';

const BODY_BYTES = 8 * 1024 * 1024;

function lockfile(entryBytes: number): string {
  const entry = { version: '1.0.0', integrity: 'x'.repeat(entryBytes - 70) };
  const names = Array.from({ length: BODY_BYTES / entryBytes }, (_, index) => `node_modules/invented-${index}`);
  return JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(names.map((name) => [name, entry])) });
}

function calls(): string[] {
  const call = (index: number): string =>
    JSON.stringify({ id: `invented-${index}`, model: 'gpt-4o', usage: { prompt_tokens: index, completion_tokens: 9 } });
  return Array.from({ length: BODY_BYTES / call(99_999).length }, (_, index) => call(index));
}

function stack(): string {
  const packages = Array.from({ length: CHECK_LIMITS.packages }, (_, index) => ({
    ecosystem: 'npm',
    name: `invented-package-${index}`,
    version: '1.0.0',
  }));
  return JSON.stringify({ packages });
}

export interface Flood {
  path: string;
  body: () => string;
}

export const FLOODS: Record<string, Flood> = {
  // It has too many packages to check, so it is refused, free, once it has been read.
  'refused-lockfile': { path: '/api/premium/cve-check', body: () => lockfile(128) },
  lockfile: { path: '/api/premium/cve-check', body: () => lockfile(2048) },
  'usage-lines': { path: '/api/premium/cost/usage', body: () => calls().join('\n') },
  'usage-array': { path: '/api/premium/cost/usage', body: () => `[${calls().join(',')}]` },
  stack: { path: '/api/premium/stack-check', body: stack },
};
