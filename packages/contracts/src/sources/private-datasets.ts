import { z } from 'zod';
import { defineMessage } from '../core/message';
import { PrivateTerms } from '../private/datasets';

/** The operator's own datasets that have loaded. */
export const listPrivateDatasets = defineMessage({
  subject: 'engine.private-datasets',
  callers: ['gateway', 'operator'],
  request: z.object({}),
  reply: z.object({ datasets: z.array(PrivateTerms) }),
  timeoutMs: 2000,
});
