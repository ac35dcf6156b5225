export interface UpstreamRequest {
  url: string;
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  /** Someone else chose the address, so only public ones are dialled, redirects included. */
  untrusted?: boolean;
  /** Follows no redirect to another host, but for a change of `www.`. */
  staysOnHost?: boolean;
  /** For an upstream read through its own client library. The URL then only names the answer in a recording. */
  readWith?(signal: AbortSignal, standIn?: string): Promise<unknown>;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface OpenedResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** When a recorded answer was really given. */
  recordedAt?: Date;
}

/** Where bytes come from: the network or a recording. Everything above it is the same for both. */
export interface Transport {
  open(request: UpstreamRequest): Promise<OpenedResponse>;
  /** The URLs below a prefix that it holds answers for. The network lists nothing, and gives null. */
  heldUrls(prefix: string): string[] | null;
}

/** Invented subjects live under the reserved `.example`, which only the sandbox's samples answer for. */
export const isInvented = (url: string): boolean => /\.example(?=[/?:]|$)/.test(url);

const KEY_PARAMETER = /^(api_?key|key|access_token|token)$/i;

/** A URL with its parameters in order and without any key: safe to log, and the same however it was spelled. */
export function plainUrl(text: string): string {
  const url = new URL(text);
  const pairs = [...url.searchParams].filter(([name]) => !KEY_PARAMETER.test(name));
  url.search = new URLSearchParams(pairs.sort(([a], [b]) => a.localeCompare(b))).toString();
  url.username = url.password = '';
  return url.href;
}
