import { MAX_BODY_BYTES } from '@fairfeed/contracts';
import { endpoints, type CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { mcpEndpoint } from '@fairfeed/contracts/discovery';
import { PRIVATE_PREFIX } from '@fairfeed/contracts/private';
import { logTile } from '@fairfeed/contracts/receipts';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { McpCalls } from '../mcp/mcp-calls';
import { Offer } from '../offer/offer';
import { PaidCalls } from '../paid/paid-calls';
import { toRawQuery, type Call, type Reply } from './call';
import { CallRouter } from './call-router';
import { clientAddress } from './client-address';
import { LargeBodies, mayBeLarge } from './large-bodies';
import { atLowPriority } from './low-priority';
import { errorReply } from './reply';
import { send } from './send';

function routePattern(endpoint: { path: string }): string {
  // A tile's name has slashes.
  if (endpoint.path === logTile.path) return endpoint.path.replace('{tile}', '*');
  return endpoint.path.replace(/\{(\w+)\}/g, ':$1');
}

function toCall(endpoint: CatalogEndpoint, request: FastifyRequest): Call {
  const queryStart = request.url.indexOf('?');
  const search = queryStart < 0 ? '' : request.url.slice(queryStart + 1);
  const pairs = [...new URLSearchParams(search)];
  const body = request.body as Buffer | undefined;
  const params = request.params as Record<string, string>;
  return {
    endpoint,
    requestId: request.id,
    method: request.method,
    path: queryStart < 0 ? request.url : request.url.slice(0, queryStart),
    search,
    pairs,
    query: () => toRawQuery(pairs, '*' in params ? { tile: String(params['*']) } : params),
    bytes: body?.length ? body : undefined,
    headers: request.headers,
    address: clientAddress(request.ip),
    isAbandoned: () => !request.raw.socket.writable,
  };
}

/** Gives each endpoint of the catalog its HTTP route. */
@Injectable()
export class HttpRoutes implements OnModuleInit {
  constructor(
    @Inject(HttpAdapterHost) private readonly host: HttpAdapterHost,
    @Inject(CallRouter) private readonly router: CallRouter,
    @Inject(McpCalls) private readonly mcp: McpCalls,
    @Inject(PaidCalls) private readonly paidCalls: PaidCalls,
    @Inject(LargeBodies) private readonly largeBodies: LargeBodies,
    @Inject(Offer) private readonly offer: Offer,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    for (const endpoint of endpoints) {
      const answer = (call: Call): Promise<Reply> =>
        endpoint.id === mcpEndpoint.id ? this.mcp.handle(call) : this.router.route(call);
      // Fastify would read the whole body before any handler could refuse it.
      const beforeBody = (request: FastifyRequest, response: FastifyReply, carryOn: () => void): void =>
        mayBeLarge(request.raw)
          ? this.serve(endpoint, request, response, (call) => this.largeBodies.handle(call, request.raw, answer))
          : carryOn();
      fastify.route({
        method: endpoint.method,
        url: routePattern(endpoint),
        bodyLimit: endpoint.maxBodyBytes,
        // A HEAD would be charged for a body that is never sent.
        exposeHeadRoute: endpoint.access.kind === 'free' && endpoint.method === 'GET',
        onRequest: endpoint.maxBodyBytes > MAX_BODY_BYTES ? [beforeBody] : [],
        handler: (request, response) => this.serve(endpoint, request, response, answer),
      });
    }
    // These come and go with the data, so one route takes them all.
    fastify.get(`${PRIVATE_PREFIX}*`, { exposeHeadRoute: false }, (request, response) => {
      const name = (request.params as { '*': string })['*'].toLowerCase().replace(/\/+$/, '');
      request.params = {};
      this.serve(this.offer.privateRoute(PRIVATE_PREFIX + name), request, response, (call) => this.router.route(call));
    });
  }

  private serve(
    endpoint: CatalogEndpoint,
    request: FastifyRequest,
    response: FastifyReply,
    run: (call: Call) => Promise<Reply>,
  ): void {
    // Refusing comes before any other work on the call, so that a flood costs as little as it can.
    const refusal = endpoint.access.kind === 'paid' && this.paidCalls.shed(request.id);
    if (refusal) return atLowPriority(() => send(response, refusal));
    run(toCall(endpoint, request)).then(
      (reply) => send(response, reply),
      (error: unknown) => send(response, errorReply(error, request.id)),
    );
  }
}
