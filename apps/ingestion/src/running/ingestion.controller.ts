import { invalidRequest, runLookup, type LookupResult, type RequestOf } from '@fairfeed/contracts';
import {
  BackfillProgress,
  backfillStep,
  listSources,
  revertCapture,
  runSources,
  type SourceStatus,
} from '@fairfeed/contracts/sources';
import { Bus, Handles } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import pLimit from 'p-limit';
import { Lookups } from './lookups';
import { Runner } from './runner';
import { inWaves } from './source-policy';
import { SourceTable } from './source-table';

@Controller()
export class IngestionController {
  private readonly inTurn = pLimit(2);

  constructor(
    @Inject(SourceTable) private readonly table: SourceTable,
    @Inject(Runner) private readonly runner: Runner,
    @Inject(Lookups) private readonly lookups: Lookups,
    @Inject(Bus) private readonly bus: Bus,
  ) {}

  @Handles(listSources)
  list(): Promise<SourceStatus[]> {
    return this.table.statuses();
  }

  @Handles(runSources)
  async run({ ids: typedIds, acceptShrink }: RequestOf<typeof runSources>): Promise<SourceStatus[]> {
    const known = this.table.sources.map(({ id }) => id).sort();
    const ids = typedIds.length
      ? typedIds.map((id) => id.trim().toLowerCase())
      : this.table.running.map(({ id }) => id);
    const unknown = ids.find((id) => !known.includes(id));
    if (unknown)
      throw invalidRequest({
        parameter: 'source',
        message: `"${unknown}" is not one of: ${known.join(', ')}.`,
        allowed: known,
      });

    // Sources that build on the named ones run too if those changed, so that the answers reflect the poll.
    const reached = new Set(ids);
    for (const wave of inWaves(this.table.running)) {
      const touched = wave.filter(({ id, after = [] }) => reached.has(id) || after.some((other) => reached.has(other)));
      for (const { id } of touched) reached.add(id);
      await this.inTurn.map(touched, (source) =>
        this.runner.run(source, ids.includes(source.id) ? { acceptShrink } : { onlyIfDue: true }),
      );
    }
    await this.bus.flush();
    return this.table.statuses(ids);
  }

  @Handles(backfillStep)
  backfill({ id, since }: RequestOf<typeof backfillStep>): Promise<BackfillProgress> {
    const source = this.table.running.find((each) => each.id === id && each.history);
    if (!source) throw invalidRequest({ parameter: 'source', message: `"${id}" is off, or has no past to import.` });
    return this.runner.backfill(source, since);
  }

  @Handles(revertCapture)
  async revert({ id, number }: RequestOf<typeof revertCapture>): Promise<SourceStatus[]> {
    if (!(await this.table.paused()).includes(id)) {
      const message = `The next poll would bring the bad data back. First run "fairfeed pause source ${id}".`;
      throw invalidRequest({ parameter: 'source', message });
    }
    await this.runner.revert(id, number);
    await this.bus.flush();
    return this.table.statuses([id]);
  }

  @Handles(runLookup)
  lookUp({ id, input }: RequestOf<typeof runLookup>): Promise<LookupResult> {
    return this.lookups.run(id, input);
  }
}
