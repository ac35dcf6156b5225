import { askMessages, engineHead, type Answer, type Ask } from '@fairfeed/contracts';
import { Database } from '@fairfeed/database';
import { Bus, Handles, serveEndpoints } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import * as areas from '../routes';
import type { Handler } from '.';
import type { Heads } from '@fairfeed/datastore';
import { Snapshots } from '@fairfeed/datastore';
import { SourceHeads } from './source-heads';
import type { Reads } from '@fairfeed/datastore';
import { AnswerCache } from './answer-cache';
import { runHandler } from './run-handler';

const exported = Object.values(areas).flatMap((area) => Object.values(area)) as { kind?: string }[];
const handlers = exported.filter((value): value is Handler => value.kind === 'handler');

@Controller()
export class EngineController {
  private readonly cache = new AnswerCache();
  private readonly snapshots: Snapshots;
  private readonly serve = serveEndpoints(
    'verdict-engine',
    handlers.map((handler) => ({ endpoint: handler.endpoint, answer: (ask) => this.answerWith(handler, ask) })),
  );

  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Bus) private readonly bus: Bus,
    @Inject(SourceHeads) private readonly sourceHeads: SourceHeads,
  ) {
    this.snapshots = new Snapshots(database.pool);
  }

  @Handles(askMessages['verdict-engine'])
  ask(ask: Ask): Promise<Answer> {
    return this.serve(ask);
  }

  @Handles(engineHead)
  async head(): Promise<{ capture: number }> {
    return { capture: (await this.sourceHeads.current()).lastCapture };
  }

  private async answerWith(handler: Handler, ask: Ask): Promise<Answer> {
    const heads = await this.sourceHeads.current(ask.seenCapture);
    const now = new Date();
    const answer =
      this.cache.get(ask, heads, now) ?? (await this.cache.share(ask, heads, () => this.run(handler, ask, heads, now)));
    return { ...answer, capture: heads.lastCapture };
  }

  private async run(handler: Handler, ask: Ask, heads: Heads, now: Date): Promise<Answer> {
    const reads: Reads = { datasets: new Map(), lookups: [] };
    const { database, bus, snapshots } = this;
    const answer = await runHandler(handler, ask, { database, bus, snapshots, heads, reads, now });
    this.cache.set(ask, answer, heads, [...handler.endpoint.datasets, ...reads.datasets.keys()]);
    return answer;
  }
}
