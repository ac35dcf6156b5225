import { z } from 'zod';
import { defineMessage } from '../core/message';

/** Credits by route id. A route that is absent has its contract's price. */
const SetPrices = z.record(z.string(), z.int());

/** A gateway says which prices it shows, and learns each list that any gateway has shown in the last minute. */
export const advertisePrices = defineMessage({
  subject: 'ledger.prices',
  callers: ['gateway'],
  request: z.object({ prices: SetPrices }),
  reply: z.object({ lists: z.array(SetPrices) }),
  timeoutMs: 2000,
});
