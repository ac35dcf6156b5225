import { repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import type { SignerSettings } from '../settings';
import { LogWriter } from './log-writer';
import { Witnesses } from './witnesses';

/** A pass holds up signing while it hashes, so a log that is growing gets many short passes. */
const WHILE_GROWING_MS = 200;

@Injectable()
export class LogJob implements OnApplicationBootstrap, OnApplicationShutdown {
  private job?: Repeating;
  private witnessing?: Repeating;

  constructor(
    @Inject(SETTINGS) private readonly settings: SignerSettings,
    @Inject(LogWriter) private readonly writer: LogWriter,
    @Inject(Witnesses) private readonly witnesses: Witnesses,
  ) {}

  onApplicationBootstrap(): void {
    this.job = repeat('Extending the receipt log', 1000, async () => {
      const sizeBefore = this.writer.signedSize;
      if (await this.writer.advance()) this.job?.nudge();
      else if (this.writer.signedSize > sizeBefore) setTimeout(() => this.job?.nudge(), WHILE_GROWING_MS).unref();
    });
    const everyMs = this.settings.WITNESS_EVERY_SECONDS * 1000;
    this.witnessing = repeat(
      'Gathering cosignatures',
      everyMs,
      async () => this.writer.signedSize && this.witnesses.gather(),
    );
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.job?.stop(), this.witnessing?.stop()]);
  }
}
