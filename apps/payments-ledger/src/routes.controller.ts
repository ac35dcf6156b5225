import { askMessages, type Answer, type Ask, type Caller } from '@fairfeed/contracts';
import * as payments from '@fairfeed/contracts/payments';
import { bindEndpoint, Handles, serveEndpoints, SETTINGS } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import { AccountControls } from './accounts/account-controls';
import { Statements } from './accounts/statements';
import { ChildTokens } from './accounts/child-tokens';
import { parentRequired, Tokens } from './accounts/tokens';
import { Confirmations } from './purchases/confirmations';
import { describePayments } from './purchases/payment-info';
import { Quotes } from './purchases/quotes';
import type { LedgerSettings } from './settings';
import { Recovery } from './wallets/recovery';
import { Screening } from './wallets/screening';
import { Trials } from './wallets/trials';

@Controller()
export class RoutesController {
  private readonly serve: (ask: Ask) => Promise<Answer>;

  constructor(
    @Inject(SETTINGS) settings: LedgerSettings,
    @Inject(Quotes) quotes: Quotes,
    @Inject(Confirmations) confirmations: Confirmations,
    @Inject(Trials) trials: Trials,
    @Inject(Recovery) recovery: Recovery,
    @Inject(Screening) screening: Screening,
    @Inject(Statements) statements: Statements,
    @Inject(AccountControls) controls: AccountControls,
    @Inject(Tokens) tokens: Tokens,
    @Inject(ChildTokens) children: ChildTokens,
  ) {
    const holderOf = ({ tokenHash }: Caller): Promise<payments.Identity> => tokens.holderOf(tokenHash);
    const ownAccountOf = async (caller: Caller): Promise<string> => {
      const { accountId, child } = await holderOf(caller);
      if (child) throw parentRequired();
      return accountId;
    };

    this.serve = serveEndpoints('payments-ledger', [
      bindEndpoint(payments.paymentInfo, async () => describePayments(settings, await screening.state())),
      bindEndpoint(payments.buyCredits, ({ body }, caller) => quotes.open(body, caller)),
      bindEndpoint(payments.confirmPayment, ({ body }, { idempotencyKey }) =>
        confirmations.confirm(body, { via: 'confirm', idempotencyKey }),
      ),
      bindEndpoint(payments.trialCredits, ({ body }, { address }) => trials.grant(body, address)),
      bindEndpoint(payments.recoverCredits, ({ body }) => recovery.recover(body)),
      bindEndpoint(payments.accountBalance, async (_, caller) => statements.balance(await holderOf(caller))),
      bindEndpoint(payments.accountUsage, async ({ limit }, caller) => statements.usage(await holderOf(caller), limit)),
      bindEndpoint(payments.purchaseHistory, async ({ limit }, caller) =>
        statements.history(await ownAccountOf(caller), limit),
      ),
      bindEndpoint(payments.noChargeStats, ({ date }) => statements.noCharges(date)),
      bindEndpoint(payments.readSpendCap, async (_, caller) => controls.readCap((await holderOf(caller)).accountId)),
      bindEndpoint(payments.setSpendCap, async ({ body }, caller) =>
        controls.setCap(await ownAccountOf(caller), body.daily_cap),
      ),
      bindEndpoint(payments.revokeTokens, async (_, caller) => {
        const { accountId, child } = await holderOf(caller);
        if (!child) return controls.revoke(accountId);
        await children.end(accountId, child.id);
        return {
          revoked: true as const,
          balance: 0,
          how_to_recover: "The account's own token can make another child.",
        };
      }),
      bindEndpoint(payments.createChildToken, async ({ body }, caller) =>
        children.create({ accountId: await ownAccountOf(caller), tokenHash: caller.tokenHash as string }, body),
      ),
      bindEndpoint(payments.listChildTokens, async (_, caller) => children.list(await ownAccountOf(caller))),
      bindEndpoint(payments.endChildToken, async ({ id }, caller) => children.end(await ownAccountOf(caller), id)),
    ]);
  }

  @Handles(askMessages['payments-ledger'])
  ask(ask: Ask): Promise<Answer> {
    return this.serve(ask);
  }
}
