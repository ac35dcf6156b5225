import { AsyncResource } from 'node:async_hooks';
import { activeSpans, noteStatus, traced } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Histogram } from 'prom-client';
import { FreeCalls } from '../free/free-calls';
import { PausedRoutes } from '../limits/paused-routes';
import { Offer } from '../offer/offer';
import { PaidCalls } from '../paid/paid-calls';
import { AgentTraffic } from '../traffic/agent-traffic';
import type { Call, Reply } from './call';
import { errorReply } from './reply';

const callSeconds = new Histogram({
  name: 'fairfeed_http_call_seconds',
  help: 'Time to answer a call, by area, kind of access and status.',
  labelNames: ['area', 'access', 'status'],
  buckets: [0.005, 0.025, 0.1, 0.25, 1, 5, 20],
});

/** Sends each call down the pipeline for its kind of access. */
@Injectable()
export class CallRouter {
  constructor(
    @Inject(FreeCalls) private readonly freeCalls: FreeCalls,
    @Inject(PaidCalls) private readonly paidCalls: PaidCalls,
    @Inject(AgentTraffic) private readonly traffic: AgentTraffic,
    @Inject(PausedRoutes) private readonly paused: PausedRoutes,
    @Inject(Offer) private readonly offer: Offer,
  ) {}

  /** Never rejects. */
  async route(call: Call): Promise<Reply> {
    this.traffic.count(call.headers['user-agent']);
    try {
      call.endpoint = this.offer.termsOf(call.endpoint);
    } catch (error) {
      // Before the timer, so that a route that is off counts towards no objective.
      return errorReply(error, call.requestId);
    }
    const stopTimer = callSeconds.startTimer();
    const step = { name: call.endpoint.id, kind: 'SERVER', requestId: call.requestId } as const;
    const reply = await traced(step, () => this.dispatch(call)).catch((error: unknown) =>
      errorReply(error, call.requestId),
    );
    stopTimer({ area: call.endpoint.area, access: call.endpoint.access.kind, status: reply.status });
    return reply;
  }

  private async dispatch(call: Call): Promise<Reply> {
    const { access, path } = call.endpoint;
    this.paused.refuseIfPaused(path);
    const reply = await (access.kind === 'paid' ? this.paidCalls.handle(call, access) : this.freeCalls.handle(call));
    if (activeSpans()?.length) {
      noteStatus(reply.status);
      // The capture follows the reply, and belongs to the same trace.
      reply.onSent &&= AsyncResource.bind(reply.onSent);
    }
    return reply;
  }
}
