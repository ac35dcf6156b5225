import { modelDeprecations, type RetirementNotice } from '@fairfeed/contracts/models';
import { identifyHost } from '@fairfeed/model-identity';
import { z } from 'zod';
import { defineSource, gitHistory } from '../../collecting';
import { noticeNaming } from './notice-naming';

const FEED = 'https://deprecations.info/v1/deprecations.json';
const LONGEST_NOTE = 200;

const Day = z.preprocess((value) => value || null, z.iso.date().nullable());
const Row = z.object({
  provider: z.string().min(1),
  model_id: z.string().trim().min(1),
  deprecation_date: Day,
  shutdown_date: Day,
  replacement_models: z.array(z.string()).nullish(),
  deprecation_context: z.string().nullish(),
  url: z.string().nullish(),
});

function toNotice(row: z.infer<typeof Row>): RetirementNotice {
  return {
    source: 'deprecations-info',
    host: identifyHost(row.provider).id,
    model: row.model_id,
    // Where a provider gives one date only, the feed repeats it in both fields.
    deprecated_on: row.deprecation_date === row.shutdown_date ? null : row.deprecation_date,
    sunset_on: row.shutdown_date,
    replacements: row.replacement_models ?? [],
    notes: row.deprecation_context?.slice(0, LONGEST_NOTE) || null,
    url: row.url ?? null,
  };
}

export const deprecationsInfo = defineSource({
  id: 'deprecations-info',
  attribution: {
    source: 'deprecations.info',
    source_url: 'https://deprecations.info',
    license: 'MIT',
    redistribution: 'commercial-permitted',
  },
  schedule: '0 7 * * *',
  datasets: [modelDeprecations],
  urls: [FEED],
  history: gitHistory('deprecations/deprecations-rss', 'docs/v1/deprecations.json'),
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const rows = keepValid(
      Row,
      await http.json(FEED, z.array(z.unknown()).min(1)),
      noticeNaming('provider', 'model_id'),
    );
    // An id with a space in it is a product, such as "Agent Builder".
    await snapshot(modelDeprecations, rows.filter((row) => !row.model_id.includes(' ')).map(toNotice));
  },
});
