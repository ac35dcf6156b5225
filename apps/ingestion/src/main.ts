import { SETTINGS, startService } from '@fairfeed/service-kit';
import { Upstreams } from './collecting/upstream/upstreams';
import { IngestionController } from './running/ingestion.controller';
import { Lookups } from './running/lookups';
import { Runner } from './running/runner';
import { Scheduler } from './running/scheduler';
import { SourceTable } from './running/source-table';
import { LOOKUP_SOURCES, SOURCES } from './running/tokens';
import { UnsoldController } from './running/unsold.controller';
import { Upkeep } from './running/upkeep';
import { IngestionSettings } from './settings';
import { TrafficListener } from './sources/news/agent-traffic';
import { privateSources } from './sources/private/private-sources';
import { lookupSources, sources } from './sources/registry';

startService({
  name: 'ingestion',
  settings: IngestionSettings,
  module: {
    controllers: [UnsoldController, IngestionController],
    providers: [
      Lookups,
      Runner,
      Scheduler,
      SourceTable,
      TrafficListener,
      Upkeep,
      Upstreams,
      {
        provide: SOURCES,
        inject: [SETTINGS],
        useFactory: (settings: IngestionSettings) => [...sources, ...privateSources(settings.PRIVATE_DATASETS_DIR)],
      },
      { provide: LOOKUP_SOURCES, useValue: lookupSources },
    ],
  },
});
