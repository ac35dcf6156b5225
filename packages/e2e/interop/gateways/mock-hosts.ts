import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Heard {
  host: string;
  path: string;
  headers: string;
  body: string;
  status: number;
}

/** A reply in the shape of the API that the path belongs to. */
function replyTo(path: string, said: string): object {
  const heading = { id: 'mock', model: 'mock' };
  if (path === '/token') return { access_token: 'secret-vertex', expires_in: 3600, token_type: 'Bearer' };
  if (path.includes(':generateContent')) {
    const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
    return {
      candidates: [{ content: { role: 'model', parts: [{ text: said }] }, finishReason: 'STOP' }],
      usageMetadata,
    };
  }
  if (path.endsWith('/converse')) {
    const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };
    return { output: { message: { role: 'assistant', content: [{ text: said }] } }, stopReason: 'end_turn', usage };
  }
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  if (/\/messages|publishers\/anthropic/.test(path))
    return {
      ...heading,
      type: 'message',
      role: 'assistant',
      content: [{ type: 'text', text: said }],
      stop_reason: 'end_turn',
      usage,
    };
  if (path.includes('/responses')) {
    const content = [{ type: 'output_text', text: said, annotations: [] }];
    const output = [{ type: 'message', id: 'mock', role: 'assistant', status: 'completed', content }];
    return { ...heading, object: 'response', created_at: 1, status: 'completed', output, usage };
  }
  const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content: said } }];
  return {
    ...heading,
    object: 'chat.completion',
    created: 1,
    choices,
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
    service_tier: 'auto',
  };
}

/** Stands in for every host, and answers with the name that it was called by. The prompt `fail NAME` gets a 503 from that host. */
export async function startMockHosts(): Promise<{ url: string; heard: Heard[]; close(): void }> {
  const heard: Heard[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const { url: path = '', headers } = request;
      const host = headers.host ?? '';
      const status = body.includes(`fail ${host}`) ? 503 : 200;
      heard.push({ host, path, headers: JSON.stringify(headers), body, status });
      response.writeHead(status, { 'content-type': 'application/json' });
      response.end(JSON.stringify(status === 200 ? replyTo(path, host) : { error: { message: 'Down.' } }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, heard, close: () => server.close() };
}
