import { Redistribution } from '@fairfeed/contracts';
import { CommonSettings, databaseSetting, redisSetting } from '@fairfeed/service-kit';
import { z } from 'zod';
import { ChainSettings } from './chain-settings';

const commaSeparated = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));

/** What decides which sources run, and against what. */
export const PolicySettings = z.object({
  UPSTREAM_STAND_IN: z
    .url({ protocol: /^http$/, hostname: /^(127\.0\.0\.1|localhost)$/ })
    .optional()
    .describe('For a rehearsal in the sandbox: a loopback server that is asked in place of every upstream.'),
  UPSTREAM_DIR: z.string().optional().describe('A recording to read in place of the network.'),
  CURATED_DIR: z.string().optional().describe('A folder whose files replace the curated files of the same names.'),
  PRIVATE_DATASETS_DIR: z
    .string()
    .optional()
    .describe("A folder that holds a folder for each of the operator's own datasets."),
  SOURCES: commaSeparated.optional().describe('Ids of the only sources to run.'),
  SELL_LICENCES: commaSeparated
    .pipe(z.array(Redistribution))
    .optional()
    .describe(
      'Classes of data that the operator sells: `commercial-permitted`, `unknown`, `restricted`. Required in production.',
    ),
});

export const IngestionSettings = CommonSettings.extend({
  ...databaseSetting,
  ...redisSetting,
  ...ChainSettings.shape,
  ...PolicySettings.shape,
  BACKFILL_DAYS: z.coerce
    .number()
    .int()
    .min(0)
    .max(3650)
    .default(0)
    .describe(
      'How many days of history to import by itself, behind the first polls. With 0, only `fairfeed backfill` imports any.',
    ),
  CAPTURE_RETENTION_DAYS: z.coerce
    .number()
    .int()
    .min(100)
    .default(400)
    .describe('How long polls, probes and single transfers are kept one by one. Older ones are rolled up to days.'),
  LLM_BASE_URL: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('An OpenAI-compatible server that reads text in place of the rules.'),
  LLM_MODEL: z.string().optional().describe('The model to ask there. A server with only one may need no name.'),
  LLM_API_KEY: z.string().optional().describe("That server's key, if it needs one."),
  CONTACT: z.string().optional().describe('How upstreams reach the operator; sent in the `User-Agent`.'),
})
  .refine((settings) => settings.SERVICE_MODE === 'sandbox' || settings.SELL_LICENCES, {
    path: ['SELL_LICENCES'],
    error: `name the classes of data that you sell, from ${Redistribution.options.join(', ')}`,
  })
  .refine((settings) => settings.SERVICE_MODE === 'sandbox' || !settings.UPSTREAM_STAND_IN, {
    path: ['UPSTREAM_STAND_IN'],
    error: 'only the sandbox may serve what a stand-in says',
  });
export type IngestionSettings = z.infer<typeof IngestionSettings>;
