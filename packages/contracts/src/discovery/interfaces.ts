import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';

export const openApiDocument = defineEndpoint({
  path: '/openapi.json',
  summary: 'Read the OpenAPI 3.1 description of every route, with prices and examples.',
  owner: 'gateway',
  access: free,
  response: z.looseObject({ openapi: z.string() }),
});

export const mcpEndpoint = defineEndpoint({
  method: 'POST',
  path: '/mcp',
  summary: 'Use the API as MCP tools, over stateless Streamable HTTP.',
  notes: [
    "The server speaks the revision of 2026-07-28 and those of 2025. A list or an object among a tool's arguments " +
      'may be sent as a string of JSON.',
    'A brief verdict has at most 1.5 KB of lines. They give any warning of stale or thin data, the decision, its ' +
      "reason, its caveats, the charge and the receipt's id. A list that was cut says how many more rows it has.",
    'Any other brief result, or a verdict with `fields`, `limit` or `offset`, has at most 25 KB of JSON, without ' +
      'the evidence and the signature. `more.cuts` names the lists that were cut.',
    'The signed answer behind a brief result is kept for an hour, under the URI in `_meta["fairfeed/answer"]`. ' +
      '`resources/read` returns it whole, and the tool `read_answer` returns any part of it, 25 KB at a time. Both ' +
      'are free.',
    'The service keeps up to 48 MB of charged answers an hour, and 16 MB of others, compressed. Past that, or ' +
      "while it cannot keep any, a charged answer is sent in full. An account's own records, such as its watches, " +
      'are never kept.',
  ],
  owner: 'gateway',
  access: free,
  body: z.looseObject({ jsonrpc: z.literal('2.0'), method: z.string().optional() }),
  // Room for the largest lockfile, escaped as a JSON string.
  maxBodyBytes: 12 * 1024 * 1024,
  response: z.looseObject({ jsonrpc: z.literal('2.0') }),
  example: () => ({ body: { jsonrpc: '2.0', id: 1, method: 'tools/list' } }),
});
