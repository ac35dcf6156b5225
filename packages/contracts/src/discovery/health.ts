import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';

export const health = defineEndpoint({
  path: '/api/health',
  summary: 'Say which of the services are answering.',
  owner: 'gateway',
  access: free,
  response: z.object({
    status: z.enum(['ok', 'degraded']),
    mode: z.enum(['production', 'sandbox']),
    checked_at: z.string(),
    database: z.enum(['up', 'down', 'unknown']).describe('Postgres, as the services that answered find it.'),
    redis: z.enum(['up', 'down']).describe('Redis, as this gateway finds it. Calls go on without it.'),
    version: z.string().describe("The gateway's version."),
    services: z.record(z.string(), z.enum(['up', 'down'])),
  }),
});
