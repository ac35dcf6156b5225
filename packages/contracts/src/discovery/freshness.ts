import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';

export const freshnessReport = defineEndpoint({
  path: '/api/freshness',
  summary: "Say how old each paid route's data is, and so whether a call would be charged now.",
  access: free,
  shaped: false,
  response: z.object({
    sources: z.array(
      z.object({
        id: z.string(),
        state: z.enum(['ok', 'failing', 'loading', 'off', 'paused', 'stale']),
        as_of: z.string().nullable(),
        license: z.string(),
      }),
    ),
    endpoints: z.array(
      z.object({
        endpoint: z.string(),
        credits: z.int(),
        max_age_seconds: z.number().nullable(),
        as_of: z.string().nullable(),
        fresh: z.boolean(),
      }),
    ),
  }),
});
