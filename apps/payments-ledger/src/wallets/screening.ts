import { ApiError } from '@fairfeed/contracts';
import { sanctionedAddresses } from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { SANCTIONED_ADDRESSES_VIEW, SANCTIONS_LIST_VIEW } from '@fairfeed/datastore';
import { log, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { Clock } from '../books/clock';
import { Pauses } from '../pauses';
import type { LedgerSettings } from '../settings';

/** `off` is for a sandbox with no list. Production with no fresh list is `unavailable`, and takes no payment. */
export type ScreeningState = 'on' | 'off' | 'unavailable';

const listAge = new Gauge({
  name: 'fairfeed_sanctions_list_age_seconds',
  help: 'Age of the sanctions list; infinite while there is none. Production takes no payment once it is stale.',
});

@Injectable()
export class Screening {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Clock) private readonly clock: Clock,
    @Inject(Pauses) private readonly pauses: Pauses,
  ) {}

  async state(): Promise<ScreeningState> {
    return (await this.lookUp('')).state;
  }

  /** Every way of getting credits passes here first. */
  async check(wallet: string): Promise<void> {
    const { state, listed } = await this.lookUp(wallet.toLowerCase());
    if (listed) throw new ApiError('sanctions_block', 'This wallet is on a sanctions list, so it cannot be served.');
    // With Postgres away the state is `unavailable`, which is the more exact refusal.
    if (state !== 'unavailable') await this.pauses.refuseIfPurchasesPaused();
    if (state === 'unavailable') {
      const message = 'Wallets cannot be screened just now. Nothing was used up: send the same request again later.';
      throw new ApiError('screening_unavailable', message, {}, { retryAfterSeconds: 30 });
    }
  }

  private async lookUp(wallet: string): Promise<{ state: ScreeningState; listed: boolean }> {
    try {
      const { rows } = await this.database.pool.query(
        `SELECT (SELECT min(as_of) FROM ${SANCTIONS_LIST_VIEW}) AS as_of,
           EXISTS (SELECT FROM ${SANCTIONED_ADDRESSES_VIEW}) AS loaded,
           EXISTS (SELECT FROM ${SANCTIONED_ADDRESSES_VIEW} WHERE address = $1) AS listed`,
        [wallet],
      );
      const { as_of, loaded, listed } = rows[0] as { as_of: Date | null; loaded: boolean; listed: boolean };
      const ageSeconds = loaded && as_of ? (this.clock.now().getTime() - as_of.getTime()) / 1000 : Infinity;
      listAge.set(ageSeconds);
      if (this.settings.SERVICE_MODE === 'sandbox') return { state: loaded ? 'on' : 'off', listed };
      return { state: ageSeconds <= sanctionedAddresses.maxAgeSeconds ? 'on' : 'unavailable', listed };
    } catch (err) {
      log.warn({ err }, 'The sanctions list could not be read');
      return { state: 'unavailable', listed: false };
    }
  }
}
