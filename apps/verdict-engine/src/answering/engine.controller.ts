import { askMessages, engineHead, LookupResult, runLookup, type Answer, type Ask } from '@fairfeed/contracts';
import { privateTerms, type PrivateTerms } from '@fairfeed/contracts/private';
import { listPrivateDatasets } from '@fairfeed/contracts/sources';
import { Database } from '@fairfeed/database';
import { Reads, Snapshots, type Heads, type Row, type View } from '@fairfeed/datastore';
import { Bus, Handles, serveEndpoints } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import type { Handler } from '.';
import { AnswerCache } from './answer-cache';
import { HANDLERS, STORED_HANDLERS } from './define-handler';
import { isLarge, LargeAsks } from './large-asks';
import { runHandler } from './run-handler';
import { SourceHeads } from './source-heads';

@Controller()
export class EngineController {
  private readonly cache = new AnswerCache();
  private readonly snapshots: Snapshots;
  private readonly serve: (ask: Ask) => Promise<Answer>;

  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Bus) private readonly bus: Bus,
    @Inject(SourceHeads) private readonly sourceHeads: SourceHeads,
    @Inject(LargeAsks) private readonly largeAsks: LargeAsks,
    @Inject(HANDLERS) handlers: readonly Handler[],
    @Inject(STORED_HANDLERS) private readonly storedHandlers: View<Handler[]>,
  ) {
    this.serve = serveEndpoints(
      'verdict-engine',
      handlers.map((handler) => ({ endpoint: handler.endpoint, answer: (ask) => this.answerWith(handler, ask) })),
      { otherwise: (ask) => this.answerStoredRoute(ask) },
    );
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

  @Handles(listPrivateDatasets)
  async privateDatasets(): Promise<{ datasets: PrivateTerms[] }> {
    const rows = await this.snapshots.read(privateTerms, await this.sourceHeads.current(), null);
    return { datasets: (rows as Row<PrivateTerms>[]).map(({ body }) => body) };
  }

  private async answerStoredRoute(ask: Ask): Promise<Answer | undefined> {
    const heads = await this.sourceHeads.current(ask.seenCapture);
    const handlers = (await this.snapshots.read(this.storedHandlers, heads, null)) as Handler[];
    const handler = handlers.find(({ endpoint }) => endpoint.id === ask.endpoint);
    return handler && this.answerWith(handler, ask);
  }

  private async answerWith(handler: Handler, ask: Ask): Promise<Answer> {
    const heads = await this.sourceHeads.current(ask.seenCapture);
    const now = new Date();
    const answer =
      this.cache.get(ask, heads, now) ?? (await this.cache.share(ask, heads, () => this.run(handler, ask, heads, now)));
    return Object.assign({}, answer, { capture: heads.lastCapture });
  }

  private async run(handler: Handler, ask: Ask, heads: Heads, now: Date): Promise<Answer> {
    if (isLarge(handler.endpoint, ask)) return this.largeAsks.answer({ ask, sources: heads.sources, now });
    const reads = new Reads();
    const lookUp = (id: string, input: unknown): Promise<LookupResult> =>
      this.bus.request(runLookup, { id, input }) as Promise<LookupResult>;
    const answer = await runHandler(handler, ask, {
      database: this.database.pool,
      snapshots: this.snapshots,
      heads,
      reads,
      now,
      lookUp,
    });
    this.cache.set(ask, answer, heads, [...handler.endpoint.datasets, ...reads.datasets.keys()]);
    return answer;
  }
}
