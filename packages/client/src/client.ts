import { endpoints } from '@fairfeed/contracts/catalog';
import type { Received, WitnessPolicy } from '@fairfeed/receipts';
import { ServiceError } from './errors';
import { Purse, type PurseOptions } from './purse';
import type { Routes } from './routes';
import { requestFor, Session, type RawRequest, type SessionOptions } from './session';
import { verifySaved, type Verified } from './verify-saved';

export type FairfeedOptions = SessionOptions & PurseOptions;

export class Fairfeed {
  /** Every route, by its `operationId`. */
  readonly api: Routes;
  /** The trial, purchases and recovery. */
  readonly purse: Purse;
  private readonly session: Session;
  private refilling: Promise<unknown> | undefined;
  private refills = 0;

  constructor(private readonly options: FairfeedOptions) {
    this.session = new Session(options);
    this.purse = new Purse(this.session, options);
    const calls = endpoints.map((endpoint) => [
      endpoint.name,
      (input?: Record<string, unknown>) => this.request(requestFor(endpoint, input)),
    ]);
    this.api = Object.fromEntries(calls) as Routes;
  }

  get token(): string | undefined {
    return this.session.token;
  }

  /** Calls any path. Given an account, it gets credits when they run out, and calls again. */
  async request(request: RawRequest): Promise<Record<string, unknown>> {
    for (;;) {
      const { refills } = this;
      try {
        return await this.session.send(request);
      } catch (error) {
        const lacksCredits =
          error instanceof ServiceError && (error.code === 'payment_required' || error.code === 'insufficient_credits');
        if (!lacksCredits || !this.options.account) throw error;
        // Calls that run dry together share one refill. The budget ends this loop.
        if (refills === this.refills) await (this.refilling ??= this.refill());
      }
    }
  }

  /** Checks a saved answer, or a receipt alone, best given as it was received. Throws `VerificationError`. */
  verify(saved: Received, witnessed?: WitnessPolicy): Promise<Verified> {
    return verifySaved(this.session, saved, witnessed);
  }

  private async refill(): Promise<void> {
    try {
      await this.purse.refill();
      this.refills++;
    } finally {
      this.refilling = undefined;
    }
  }
}
