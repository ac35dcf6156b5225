import { CommonSettings, countSetting, databaseSetting } from '@fairfeed/service-kit';
import type { z } from 'zod';

export const EngineSettings = CommonSettings.extend({
  ...databaseSetting,
  LARGE_BODY_HEAP_MB: countSetting(384).describe(
    'The heap of the thread for large bodies, which holds its own catalog.',
  ),
});
export type EngineSettings = z.infer<typeof EngineSettings>;
