import { isJSONRPCRequest, ProtocolErrorCode, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

/** Passes MCP messages of any revision between standard input and output and the service, adding the token. */
export async function bridgeStdio(baseUrl: string, token: string | undefined, detail?: string): Promise<void> {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const service = new StreamableHTTPClientTransport(
    new URL(`${baseUrl.replace(/\/+$/, '')}/mcp${detail ? `?detail=${detail}` : ''}`),
    {
      requestInit: { headers },
    },
  );
  const host = new StdioServerTransport();

  service.onmessage = (message) => void host.send(message);
  host.onmessage = (message) => {
    service.send(message).catch((error: Error) => {
      // Without a reply, the host would wait for its own time-out.
      if (isJSONRPCRequest(message))
        void host.send({
          jsonrpc: '2.0',
          id: message.id,
          error: { code: ProtocolErrorCode.InternalError, message: `${baseUrl}: ${error.message}` },
        });
    });
  };
  await service.start();
  await host.start();
}
