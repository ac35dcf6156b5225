import { startService } from '@fairfeed/service-kit';
import { Lookups } from './running/lookups';
import { TrafficListener } from './sources/news/agent-traffic';
import { IngestionController } from './running/ingestion.controller';
import { Runner } from './running/runner';
import { Scheduler } from './running/scheduler';
import { SourceTable } from './running/source-table';
import { Upkeep } from './running/upkeep';
import { IngestionSettings } from './settings';
import { Upstreams } from './collecting/upstream/upstreams';

startService({
  name: 'ingestion',
  settings: IngestionSettings,
  module: {
    controllers: [IngestionController],
    providers: [Lookups, Runner, Scheduler, SourceTable, TrafficListener, Upkeep, Upstreams],
  },
});
