import type { Endpoint } from '@fairfeed/contracts';

/** The JSON of a free route, as a buyer gets it. */
export async function askGateway(baseUrl: string, { path }: Endpoint): Promise<unknown> {
  const response = await fetch(baseUrl.replace(/\/+$/, '') + path, { signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
  return response.json();
}
