import { z } from 'zod';
import { defineMessage } from '../core/message';

const Reasons = z.record(z.string(), z.string());

/** The datasets and look-ups that have no source for want of a licence or a key, each with what would turn it on. */
export const listUnsold = defineMessage({
  subject: 'ingestion.unsold',
  callers: ['gateway', 'operator'],
  request: z.object({}),
  reply: z.object({ datasets: Reasons, lookups: Reasons }),
  timeoutMs: 2000,
});
