import { join } from 'node:path';
import { SETTINGS, startService } from '@fairfeed/service-kit';
import { HANDLERS, STORED_HANDLERS } from './answering';
import { EngineController } from './answering/engine.controller';
import { LargeAsks } from './answering/large-asks';
import { SourceHeads } from './answering/source-heads';
import { handlers } from './handlers';
import { privateHandlers } from './routes/private';
import { EngineSettings } from './settings';

startService({
  name: 'verdict-engine',
  settings: EngineSettings,
  module: {
    controllers: [EngineController],
    providers: [
      SourceHeads,
      {
        provide: LargeAsks,
        inject: [SETTINGS],
        useFactory: (settings: EngineSettings): LargeAsks =>
          new LargeAsks(join(__dirname, 'large-ask-thread.js'), settings, { heapMb: settings.LARGE_BODY_HEAP_MB }),
      },
      { provide: HANDLERS, useValue: handlers },
      { provide: STORED_HANDLERS, useValue: privateHandlers },
    ],
  },
});
