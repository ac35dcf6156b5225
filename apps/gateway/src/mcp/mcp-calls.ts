import { ApiError } from '@fairfeed/contracts';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Call, Reply } from '../http/call';
import { CallRouter } from '../http/call-router';
import { errorReply } from '../http/reply';
import { AddressLimits, rateLimitHeaders } from '../limits/address-limits';
import { Offer } from '../offer/offer';
import type { GatewaySettings } from '../settings';
import { KeptAnswers } from './kept-answers';
import { readMessage } from './read-message';
import { READ_TOOL, SEARCH_TOOL } from './tool-names';

const ToolCall = z.object({ method: z.literal('tools/call'), params: z.object({ name: z.string() }) });

function protocolError(code: number, message: string): Reply {
  return {
    status: 400,
    headers: {},
    body: Buffer.from(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code, message } })),
  };
}

/** `/mcp`. Its tools go down the same pipelines as HTTP calls, with the same limits. */
@Injectable()
export class McpCalls {
  constructor(
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(CallRouter) private readonly router: CallRouter,
    @Inject(AddressLimits) private readonly limits: AddressLimits,
    @Inject(KeptAnswers) private readonly kept: KeptAnswers,
    @Inject(Offer) private readonly offer: Offer,
  ) {}

  async handle(call: Call): Promise<Reply> {
    let message: unknown;
    try {
      message = await readMessage(call.bytes);
    } catch (error) {
      if (error instanceof ApiError) throw error;
      return protocolError(-32700, 'Send one JSON-RPC message, as JSON.');
    }
    if (Array.isArray(message)) return protocolError(-32600, 'MCP has no batches. Send one message a request.');

    // The SDK is loaded on first use, so a gateway that serves no MCP does not hold it in memory.
    const { exchange } = await import('./exchange');
    const tool = ToolCall.safeParse(message).data?.params.name;
    // A tool that calls a route is counted by that route's pipeline.
    const allowance = tool && tool !== SEARCH_TOOL && tool !== READ_TOOL ? null : await this.limits.countFreeCall(call);
    if (allowance?.refusal) return errorReply(allowance.refusal, call.requestId, rateLimitHeaders(allowance));
    return exchange(call, message, {
      serviceName: this.settings.SERVICE_NAME,
      offered: this.offer.routes,
      kept: this.kept,
      route: (inner) => this.router.route(inner),
    });
  }
}
