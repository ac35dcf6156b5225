import { startService } from '@fairfeed/service-kit';
import { EngineController } from './answering/engine.controller';
import { EngineSettings } from './settings';
import { SourceHeads } from './answering/source-heads';

startService({
  name: 'verdict-engine',
  settings: EngineSettings,
  module: { controllers: [EngineController], providers: [SourceHeads] },
});
