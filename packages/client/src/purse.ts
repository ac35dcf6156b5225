import type { ResponseOf } from '@fairfeed/contracts';
import {
  buyCredits,
  confirmPayment,
  recoverCredits,
  toMicroUsdc,
  toUsd,
  trialCredits,
  type WalletRequest,
} from '@fairfeed/contracts/payments';
import {
  createPublicClient,
  createWalletClient,
  encodeFunctionData,
  erc20Abi,
  http,
  keccak256,
  type LocalAccount,
} from 'viem';
import { BudgetError, FairfeedError, PaymentPendingError, ServiceError, type PendingPayment } from './errors';
import { checkPayee } from './payee';
import { requestFor, type Session } from './session';
import { sleep } from './transport';
import { messageFor } from './wallet-messages';

const CONFIRM_TRIES = 30;
const CONFIRM_EVERY_MS = 1000;
/** A transfer is sent again only while its quote has this long to run. */
const RESEND_MARGIN_MS = 120_000;

export interface PurseOptions {
  /** Signs for the trial, payments and recovery. */
  account?: LocalAccount;
  /** The chain to pay on. There is no default. */
  rpcUrl?: string;
  /** The most that this client may ever send, in USD. With 0, the default, it takes only the trial. */
  budgetUsd?: number;
  /** What it buys when credits run out. 1 USD by default. */
  topUpUsd?: number;
  /** The service's wallet, as you know it from elsewhere. */
  expectedWallet?: string;
  /** Called with each new token, to keep it. */
  onToken?(token: string): void | Promise<void>;
  /** Called before a transfer is sent. Keep it, so that a crash cannot strand the payment. */
  onPayment?(payment: PendingPayment): void | Promise<void>;
}

export type Purchase = ResponseOf<typeof confirmPayment>;

/** Gets credits with a wallet, within a budget. */
export class Purse {
  private spentMicroUsdc = 0n;
  private pending: { payment: PendingPayment; send: () => Promise<unknown>; sendBy: number } | undefined;
  private hasTriedTrial = false;

  constructor(
    private readonly session: Session,
    private readonly options: PurseOptions,
  ) {}

  get spentUsd(): number {
    return toUsd(this.spentMicroUsdc);
  }

  /** The cheapest way to more credits: a payment already made, then the trial, then a purchase. */
  async refill(): Promise<unknown> {
    if (this.pending) {
      const { payment, send, sendBy } = this.pending;
      // The node may never have got it. The same signed bytes can be mined only once, so a refusal is no news.
      if (Date.now() < sendBy) await send().catch(() => undefined);
      return this.confirm(payment);
    }
    if (!this.session.token && !this.hasTriedTrial) {
      try {
        return await this.takeTrial();
      } catch (error) {
        if (!(error instanceof ServiceError) || (error.code !== 'already_claimed' && error.status !== 429)) throw error;
        this.hasTriedTrial = true;
      }
    }
    return this.buy(this.options.topUpUsd ?? 1);
  }

  async takeTrial(): Promise<ResponseOf<typeof trialCredits>> {
    return this.keep(
      trialCredits.response.parse(
        await this.session.send(requestFor(trialCredits, { body: await this.signRequest('trial') })),
      ),
    );
  }

  /** Gives a fresh token for each of the wallet's accounts, ends the old ones, and goes on with the richest. */
  async recover(): Promise<ResponseOf<typeof recoverCredits>> {
    const recovered = recoverCredits.response.parse(
      await this.session.send(requestFor(recoverCredits, { body: await this.signRequest('recover') })),
    );
    const [richest] = recovered.accounts.toSorted((a, b) => b.balance - a.balance);
    if (richest) await this.keep(richest);
    return recovered;
  }

  async buy(usd: number): Promise<Purchase> {
    const { account } = this;
    const { rpcUrl, budgetUsd = 0, expectedWallet } = this.options;
    const amount = toMicroUsdc(usd);
    if (this.spentMicroUsdc + amount > toMicroUsdc(budgetUsd))
      throw new BudgetError(
        `Buying ${usd} USD more would pass the budget of ${budgetUsd} USD, of which ${this.spentUsd} is spent.`,
      );
    if (!rpcUrl) throw new FairfeedError('Give rpcUrl to buy credits.');

    // Set aside before anything is awaited, so that purchases at once cannot pass the budget together.
    this.spentMicroUsdc += amount;
    const chain = createPublicClient({ transport: http(rpcUrl) });
    try {
      const quote = buyCredits.response.parse(
        await this.session.send(requestFor(buyCredits, { body: { amount_usd: usd, sender_wallet: account.address } })),
      );
      const { wallet, usdc } = await checkPayee(this.session, chain, {
        quoted: quote.wallet,
        expected: expectedWallet,
      });
      // Fails now, and not once the money has gone, if the payment could not be proved.
      await messageFor(this.session, account.address, 'recover');
      const signer = createWalletClient({ account, transport: http(rpcUrl) });
      const data = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [wallet, amount] });
      const signed = await signer.signTransaction({
        ...(await signer.prepareTransactionRequest({ chain: null, to: usdc, data })),
        chain: null,
      });
      // Signing first gives the hash, so the payment can be followed even if the reply to sending it is lost.
      const payment = { txHash: keccak256(signed), memo: quote.memo };
      await this.options.onPayment?.(payment);
      this.pending = {
        payment,
        send: () => chain.sendRawTransaction({ serializedTransaction: signed }),
        sendBy: Date.parse(quote.expires_at) - RESEND_MARGIN_MS,
      };
    } catch (error) {
      this.spentMicroUsdc -= amount;
      throw error;
    }
    const { payment, send } = this.pending;
    await send().catch((cause: unknown) => Promise.reject(new PaymentPendingError(payment, cause)));
    return this.confirm(payment);
  }

  /** Always with the wallet's proof, so that nobody else's quote can stand in the way. */
  async confirm(payment: PendingPayment): Promise<Purchase> {
    for (let tries = 1; ; tries++) {
      try {
        const request = requestFor(confirmPayment, {
          body: { tx_hash: payment.txHash, nonce: payment.memo, ...(await this.signRequest(payment)) },
        });
        const purchase = confirmPayment.response.parse(
          await this.session.send({ ...request, idempotencyKey: payment.memo }),
        );
        this.pending = undefined;
        return await this.keep(purchase);
      } catch (error) {
        const isOnItsWay = error instanceof ServiceError && error.body.reason === 'tx_not_found_or_pending';
        if (error instanceof ServiceError && error.status < 429 && !isOnItsWay) {
          this.pending = undefined;
          throw error;
        }
        if (!isOnItsWay || tries >= CONFIRM_TRIES) throw new PaymentPendingError(payment, error);
        await sleep(CONFIRM_EVERY_MS);
      }
    }
  }

  private get account(): LocalAccount {
    if (!this.options.account) throw new FairfeedError('Give an account to sign with.');
    return this.options.account;
  }

  private async signRequest(purpose: WalletRequest | PendingPayment): Promise<{ message: string; signature: string }> {
    const message = await messageFor(this.session, this.account.address, purpose);
    return { message, signature: await this.account.signMessage({ message }) };
  }

  private async keep<Grant extends { token: string }>(grant: Grant): Promise<Grant> {
    this.session.token = grant.token;
    await this.options.onToken?.(grant.token);
    return grant;
  }
}
