import { TOKEN_SYMBOLS, tokenQuotes } from '@fairfeed/contracts/settlements';
import { z } from 'zod';
import { atLeastOne } from '../../knowledge/at-least-one';
import { defineSource } from '../../collecting';

const INFO = 'https://api.hyperliquid.xyz/info';

const Asset = z.object({ name: z.string(), isDelisted: z.boolean().default(false) });
const Answer = z
  .tuple([z.object({ universe: z.array(Asset) }), z.array(z.looseObject({ midPx: z.string().nullish() }))])
  .refine(
    ([{ universe }, contexts]) => universe.length === contexts.length,
    'The lists are joined by index, but differ in length.',
  );

const amount = z.string().min(1).pipe(z.coerce.number());
const Quote = z.object({ name: z.enum(TOKEN_SYMBOLS), markPx: amount, prevDayPx: amount, funding: amount });

export const hyperliquid = defineSource({
  id: 'hyperliquid',
  attribution: {
    source: 'Hyperliquid',
    source_url: 'https://hyperliquid.xyz',
    license: 'No grant to resell',
    redistribution: 'restricted',
  },
  schedule: '*/5 * * * *',
  datasets: [tokenQuotes],
  urls: [INFO],
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const [{ universe }, contexts] = await http.json(INFO, Answer, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'metaAndAssetCtxs' }),
    });
    // A delisted asset stays in the answer, with its last price.
    const traded = universe
      .map((asset, index) => ({ ...contexts[index], ...asset }))
      .filter(({ name, isDelisted, midPx }) => TOKEN_SYMBOLS.some((symbol) => symbol === name) && !isDelisted && midPx);
    const quotes = keepValid(Quote, atLeastOne(traded, INFO)).map(({ name, markPx, prevDayPx, funding }) => ({
      symbol: name,
      venue: 'hyperliquid',
      mark_price: markPx,
      previous_day_price: prevDayPx,
      period_hours: 1,
      period_rate: funding,
    }));
    await snapshot(tokenQuotes, quotes);
  },
});
