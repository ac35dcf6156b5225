/** Whether a provider asked us to slow down, by the HTTP status or, as Alchemy does, by the JSON-RPC code. */
export function isRateLimited(error: unknown): boolean {
  if (!(typeof error === 'object' && error)) return false;
  const { status, code, cause } = error as { status?: unknown; code?: unknown; cause?: unknown };
  return status === 429 || code === 429 || isRateLimited(cause);
}
