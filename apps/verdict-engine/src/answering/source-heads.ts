import { captureCommitted } from '@fairfeed/contracts/sources';
import { Database } from '@fairfeed/database';
import { Heads, readSourceHeads } from '@fairfeed/datastore';
import { Bus, log } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';

/** In case a nudge is lost. */
const POLL_MS = 2000;

/** Follows the captures. A request that arrives after a nudge waits for the heads that the nudge announced. */
@Injectable()
export class SourceHeads {
  private latest: Heads | undefined;
  private reading: Promise<Heads> | undefined;
  private readAt = 0;

  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Bus) bus: Bus,
  ) {
    bus.subscribe(captureCommitted, () => (this.reading = undefined));
  }

  current(seenCapture: number = 0): Promise<Heads> {
    if (!this.reading || seenCapture > (this.latest?.lastCapture ?? 0) || Date.now() - this.readAt > POLL_MS) {
      this.readAt = Date.now();
      this.reading = this.read();
    }
    return this.reading;
  }

  private async read(): Promise<Heads> {
    try {
      return (this.latest = new Heads(await readSourceHeads(this.database.pool)));
    } catch (err) {
      // What is in memory can still be served. It goes on ageing, and so turns stale by itself.
      if (!this.latest) throw err;
      log.warn({ err }, 'The sources could not be read');
      return this.latest;
    }
  }
}
