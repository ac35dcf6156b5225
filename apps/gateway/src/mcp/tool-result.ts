import { choice, invalidRequest, parameterNamed } from '@fairfeed/contracts';
import { SIGNALS, type Opportunity } from '@fairfeed/contracts/agents';
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Call, Reply } from '../http/call';
import { wholeBody } from '../http/reply';
import { briefResult, isTooLong } from './brief';
import type { KeptAnswers } from './kept-answers';

type Fields = Record<string, unknown>;

export function jsonResult(body: Fields, isError: boolean = false): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(body) }], structuredContent: body, isError };
}

const fromBase64Json = (text: string): Fields => JSON.parse(Buffer.from(text, 'base64').toString()) as Fields;

/** The route itself takes no `signal`. */
function withSignal(body: Fields, typed: unknown): Fields {
  const signal = choice(SIGNALS).safeParse(typed).data;
  if (!signal) {
    const message = `Unknown value. Use one of: ${SIGNALS.join(', ')}.`;
    throw invalidRequest({ parameter: 'signal', message, allowed: [...SIGNALS] });
  }
  const matching = ((body.opportunities ?? []) as Opportunity[]).filter((each) => each.signal === signal);
  return { ...body, total_opportunities: matching.length, opportunities: matching };
}

/** Null for a charged answer that could not be kept, which must then go out whole. */
async function inBrief(
  call: Call,
  reply: Reply,
  body: Fields,
  text: string,
  kept: KeptAnswers,
): Promise<CallToolResult | null> {
  const { endpoint, pairs } = call;
  // An account's own records may hold a token or a secret, so they are never kept, and a receipt among them stays in place.
  const isPublic = endpoint.owner === 'verdict-engine' || endpoint.owner === 'gateway';
  if (!isPublic && !isTooLong(text)) return { content: [{ type: 'text', text }] };

  const isWorthKeeping = isPublic && (reply.status === 200 ? 'receipt' in body || isTooLong(text) : false);
  const uri = isWorthKeeping ? await kept.keep(text, reply.isCharged ?? false) : null;
  if (!uri && reply.isCharged) return null;
  const isWhole =
    reply.status === 200 &&
    !pairs.some(([name]) => /^(fields|offset|limit)$/.test(parameterNamed(endpoint, name) ?? ''));
  return briefResult(body, uri, isWhole ? endpoint.path : undefined);
}

/** A route's reply as a tool's result. With `kept`, it is brief. */
export async function toResult(
  call: Call,
  reply: Reply,
  { signal, kept }: { signal?: unknown; kept?: KeptAnswers },
): Promise<CallToolResult> {
  const { status, headers } = reply;
  const text = new TextDecoder().decode(wholeBody(reply));
  const isText = headers['content-type'] !== undefined && !headers['content-type'].includes('json');
  if (isText && !(kept && isTooLong(text))) return { content: [{ type: 'text', text }] };
  const sent = isText ? { text } : (JSON.parse(text) as Fields);
  // x402 over MCP: the challenge is the error result itself.
  if (headers['payment-required'])
    return jsonResult({ ...fromBase64Json(headers['payment-required']), message: sent.message }, true);

  const body = signal && status === 200 ? withSignal(sent, signal) : sent;
  const brief = kept && (await inBrief(call, reply, body, isText || body !== sent ? JSON.stringify(body) : text, kept));
  const settlement = headers['payment-response'] ?? headers['x-payment-response'];
  return {
    ...(brief ?? jsonResult(body)),
    isError: status >= 400,
    _meta: {
      ...brief?._meta,
      'x402/payment-response': settlement && fromBase64Json(settlement),
      'fairfeed/token': headers['x-payment-token'],
    },
  };
}
