import { startService } from '@fairfeed/service-kit';
import { HANDLERS, STORED_HANDLERS } from './answering';
import { EngineController } from './answering/engine.controller';
import { SourceHeads } from './answering/source-heads';
import * as areas from './routes';
import { privateHandlers } from './routes/private';
import { EngineSettings } from './settings';

const exported = Object.values(areas).flatMap((area) => Object.values(area)) as { kind?: string }[];
const handlers = exported.filter(({ kind }) => kind === 'handler');

startService({
  name: 'verdict-engine',
  settings: EngineSettings,
  module: {
    controllers: [EngineController],
    providers: [
      SourceHeads,
      { provide: HANDLERS, useValue: handlers },
      { provide: STORED_HANDLERS, useValue: privateHandlers },
    ],
  },
});
