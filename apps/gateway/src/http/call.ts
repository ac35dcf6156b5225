import type { IncomingHttpHeaders } from 'node:http';
import type { RawQuery } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';

/** One call to a route, free of the server that received it, so that HTTP and MCP share the pipelines. */
export interface Call {
  endpoint: CatalogEndpoint;
  requestId: string;
  method: string;
  /** As it was requested, without the query. */
  path: string;
  /** The query string as it was sent, without its `?`. */
  search: string;
  /** The query's decoded pairs, in the order sent. */
  pairs: [string, string][];
  /** Those pairs and the path parameters. A call that the cache answers has no need of them. */
  query(): RawQuery;
  bytes?: Uint8Array;
  /** Their hex SHA-256, if it was worked out as they came. */
  bodyDigest?: string;
  headers: IncomingHttpHeaders;
  /** The client's address; for IPv6, its /64. */
  address: string;
  /** True once nobody is left to receive the reply. */
  isAbandoned?(): boolean;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array;
  /** Goes out in place of the body's last byte, so that fields are added to a large answer without copying it. */
  ending?: Uint8Array;
  /** The same body will be sent to others too. */
  isReused?: boolean;
  isCharged?: boolean;
  /** Called exactly once: true when the reply was handed to an open socket. */
  onSent?(delivered: boolean): void;
}

export function toRawQuery(pairs: readonly [string, string][], pathParameters: Record<string, string> = {}): RawQuery {
  const values = new Map<string, string[]>();
  for (const [name, value] of pairs) {
    if (!values.get(name)?.push(value)) values.set(name, [value]);
  }
  return { ...Object.fromEntries(values), ...pathParameters };
}
