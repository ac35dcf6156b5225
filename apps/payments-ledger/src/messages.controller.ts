import { authenticate, type ReplyOf, type RequestOf } from '@fairfeed/contracts';
import {
  claimAuthorization,
  commitCalls,
  confirmInCall,
  creditTransfer,
  dropAuthorization,
  grantCredits,
  identifyTokens,
  listPausedRoutes,
  settleAuthorization,
  signInForCall,
  type CallStep,
  type Confirmation,
  type StepResult,
  type X402Call,
} from '@fairfeed/contracts/payments';
import { Handles } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import { Grants } from './accounts/grants';
import { Tokens } from './accounts/tokens';
import { Holds } from './calls/holds';
import { Pauses } from './pauses';
import { Confirmations } from './purchases/confirmations';
import { CallSignIns } from './wallets/call-sign-ins';
import { Claims } from './x402/claims';
import { Settlements } from './x402/settlements';

@Controller()
export class MessagesController {
  constructor(
    @Inject(Holds) private readonly holds: Holds,
    @Inject(Tokens) private readonly tokens: Tokens,
    @Inject(Confirmations) private readonly confirmations: Confirmations,
    @Inject(Claims) private readonly claims: Claims,
    @Inject(Settlements) private readonly settlements: Settlements,
    @Inject(Grants) private readonly grants: Grants,
    @Inject(Pauses) private readonly pauses: Pauses,
    @Inject(CallSignIns) private readonly signIns: CallSignIns,
  ) {}

  @Handles(commitCalls)
  commit(steps: CallStep[]): Promise<StepResult[]> {
    return this.holds.commit(steps);
  }

  @Handles(identifyTokens)
  identify(tokenHashes: string[]): Promise<ReplyOf<typeof identifyTokens>> {
    return this.tokens.identify(tokenHashes);
  }

  @Handles(authenticate)
  async authenticate({ tokenHash }: RequestOf<typeof authenticate>): Promise<ReplyOf<typeof authenticate>> {
    return { accountId: (await this.tokens.holderOf(tokenHash)).accountId };
  }

  @Handles(confirmInCall)
  async confirm(confirmation: Confirmation): Promise<ReplyOf<typeof confirmInCall>> {
    const { token } = await this.confirmations.confirm(confirmation, { via: 'retry' });
    return { token };
  }

  @Handles(claimAuthorization)
  claim(call: X402Call): Promise<ReplyOf<typeof claimAuthorization>> {
    return this.claims.claim(call);
  }

  @Handles(settleAuthorization)
  settle(call: RequestOf<typeof settleAuthorization>): Promise<ReplyOf<typeof settleAuthorization>> {
    return this.settlements.settle(call);
  }

  @Handles(dropAuthorization)
  async drop({ id }: RequestOf<typeof dropAuthorization>): Promise<ReplyOf<typeof dropAuthorization>> {
    await this.claims.endLease(id);
    return {};
  }

  @Handles(listPausedRoutes)
  pausedRoutes(): Promise<string[]> {
    return this.pauses.routes();
  }

  @Handles(signInForCall)
  signIn(request: RequestOf<typeof signInForCall>): Promise<ReplyOf<typeof signInForCall>> {
    return this.signIns.accountFor(request);
  }

  @Handles(creditTransfer)
  creditTransfer(request: RequestOf<typeof creditTransfer>): Promise<ReplyOf<typeof creditTransfer>> {
    return this.grants.creditTransfer(request);
  }

  @Handles(grantCredits)
  grant(request: RequestOf<typeof grantCredits>): Promise<ReplyOf<typeof grantCredits>> {
    return this.grants.grant(request);
  }
}
