import { SETTLEMENT_WAIT_MS } from '@fairfeed/contracts/payments';
import { startService } from '@fairfeed/service-kit';
import { HealthCheck } from './discovery/health';
import { OwnRoutes } from './discovery/own-routes';
import { AnswerCache } from './free/answer-cache';
import { FreeCalls } from './free/free-calls';
import { CallRouter } from './http/call-router';
import { LargeBodies } from './http/large-bodies';
import { listenOnHttp } from './http/listen';
import { Owners } from './http/owners';
import { HttpRoutes } from './http/routes';
import { WebPage } from './http/web-page';
import { AccountShares } from './limits/account-shares';
import { AddressLimits } from './limits/address-limits';
import { LimitStore } from './limits/limit-store';
import { PausedRoutes } from './limits/paused-routes';
import { KeptAnswers } from './mcp/kept-answers';
import { McpCalls } from './mcp/mcp-calls';
import { Offer } from './offer/offer';
import { PriceCeiling } from './offer/price-ceiling';
import { paidProviders } from './paid';
import { GatewaySettings } from './settings';
import { AgentTraffic } from './traffic/agent-traffic';

startService({
  name: 'gateway',
  settings: GatewaySettings,
  module: {
    providers: [
      AccountShares,
      AddressLimits,
      AgentTraffic,
      AnswerCache,
      CallRouter,
      FreeCalls,
      HealthCheck,
      HttpRoutes,
      KeptAnswers,
      LargeBodies,
      LimitStore,
      McpCalls,
      WebPage,
      Offer,
      Owners,
      OwnRoutes,
      PausedRoutes,
      PriceCeiling,
      ...paidProviders,
    ],
  },
  extraDrainMs: SETTLEMENT_WAIT_MS,
  listen: listenOnHttp,
});
