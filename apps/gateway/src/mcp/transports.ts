import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
  type Server,
} from '@modelcontextprotocol/server';
import type { Call, Reply } from '../http/call';

const PROTOCOL_HEADERS = ['mcp-protocol-version', 'mcp-method', 'mcp-name'];

async function read(response: Response): Promise<Pick<Reply, 'status' | 'body'>> {
  return { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
}

/** Puts one message to a server, in the revision of MCP that the message speaks. */
export async function deliver(server: Server, carrier: Call, parsedBody: unknown): ReturnType<typeof read> {
  // Every reply is plain JSON, so a caller that does not offer to read a stream is served too.
  const headers = new Headers({ accept: 'application/json, text/event-stream', 'content-type': 'application/json' });
  for (const name of PROTOCOL_HEADERS) if (carrier.headers[name]) headers.set(name, String(carrier.headers[name]));
  const request = new Request('http://gateway/mcp', { method: 'POST', headers });
  try {
    if (!(await isLegacyRequest(request, parsedBody))) {
      // Nothing here ever changes, so there is no stream of changes to subscribe to.
      const handler = createMcpHandler(() => server, { legacy: 'reject', maxSubscriptions: 0 });
      return await read(await handler.fetch(request, { parsedBody }));
    }
    // The handler would answer the revisions of 2025 as a stream.
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    return await read(await transport.handleRequest(request, { parsedBody }));
  } finally {
    await server.close();
  }
}
