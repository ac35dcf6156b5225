import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { creditTo, filled, filledWith, SourceCredit } from '../core/provenance';

export const AiApi = z.object({
  api_id: z.string(),
  provider: z.string(),
  title: z.string(),
  description: z.string().nullable(),
  preferred_version: z.string(),
  openapi_url: z.string().nullable(),
  service_url: z.string().nullable(),
  logo_url: z.string().nullable(),
  first_seen_at: z.string().describe('When the directory first listed the API.'),
  latest_added_at: z.string().nullable(),
  latest_updated_at: z.string().nullable(),
  matched_keywords: z.array(z.string()),
});
export type AiApi = z.infer<typeof AiApi>;

export const aiApis = defineDataset({
  name: 'ai-apis',
  summary: 'The APIs in the APIs.guru directory that speak of AI.',
  record: AiApi,
  key: ({ api_id }) => api_id,
});

const Entries = z.array(AiApi.extend({ newly_added_last_7d: z.boolean() }));

export const aiApiFeed = defineEndpoint({
  path: '/api/premium/apis-guru/ai-feed',
  summary: 'List the AI APIs in the APIs.guru directory, newest first.',
  notes: ['An API is listed if its title, its category or the opening words of its description speak of AI.'],
  access: paid(1),
  datasets: [aiApis],
  response: z.object({
    generated_at: filled.capturedAt,
    total: z.int(),
    by_provider: z.record(z.string(), z.int()),
    entries: Entries,
    newly_added_last_7d: Entries,
    source: filledWith(SourceCredit, ({ lead }) => creditTo(lead)),
  }),
});
