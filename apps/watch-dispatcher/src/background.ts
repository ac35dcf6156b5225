import { captureCommitted } from '@fairfeed/contracts/sources';
import { Database } from '@fairfeed/database';
import { Bus, repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { CallbackGuard } from './callbacks/callback-guard';
import { SecretBox } from './callbacks/secret-box';
import { Courier } from './delivery/courier';
import { DeliveryQueue } from './delivery/delivery-queue';
import { fireDueDigests } from './matching/digests';
import { matchNextCapture } from './matching/matcher';
import { measureBacklog } from './metrics';
import type { DispatcherSettings } from './settings';
import { checkDueStacks } from './stacks/check-stacks';
import { askEngine } from './stacks/stack-verdicts';
import { sendExpiryNotices } from './watches/notices';
import { forgetOldWatches } from './watches/watch-store';

/** The loops that turn changes into deliveries. Every replica runs them all; Postgres decides which one does each piece. */
@Injectable()
export class Background implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly queue: DeliveryQueue;
  private loops: Repeating[] = [];

  constructor(
    @Inject(SETTINGS) settings: DispatcherSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Bus) private readonly bus: Bus,
    @Inject(CallbackGuard) guard: CallbackGuard,
    @Inject(SecretBox) box: SecretBox,
  ) {
    this.queue = new DeliveryQueue(settings.REDIS_URL, database, new Courier(database, guard, box));
  }

  onApplicationBootstrap(): void {
    const { database } = this;
    const whileBusy = (
      name: string,
      everyMs: number,
      step: (database: Database, now: Date) => Promise<boolean>,
    ): Repeating => {
      const loop: Repeating = repeat(name, everyMs, async () => {
        if (!(await step(database, new Date()))) return;
        this.queue.nudge();
        loop.nudge();
      });
      return loop;
    };
    const matching = whileBusy('Matching changes', 2000, matchNextCapture);
    const stacks = whileBusy('Checking stacks', 5000, (_, now) => checkDueStacks(database, askEngine(this.bus), now));
    this.bus.subscribe(captureCommitted, () => [matching, stacks].forEach((loop) => loop.nudge()));
    this.loops = [
      matching,
      stacks,
      whileBusy('Firing digests', 5000, fireDueDigests),
      whileBusy('Giving notice of expiry', 15_000, sendExpiryNotices),
      whileBusy('Forgetting old watches', 3_600_000, forgetOldWatches),
      repeat('Measuring the backlog', 15_000, () => measureBacklog(database, new Date())),
    ];
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.loops.map((loop) => loop.stop()), this.queue.close()]);
  }
}
