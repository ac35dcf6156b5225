import { dayOf, type InputOf, type ResponseOf } from '@fairfeed/contracts';
import { agentDirectory, listedAgents, LIVE_STATUSES } from '@fairfeed/contracts/agents';
import { isPaid, priceAmong } from '@fairfeed/model-identity';
import { billableIf, bodies, defineHandler } from '../../answering';
import { loadFreshOperations } from '../../knowledge/providers/load-operations';
import type { Market } from '../../knowledge/routing/candidates';
import { loadMarket } from '../../knowledge/routing/load-market';
import { loadProviderBuzz } from '../../knowledge/stories/provider-buzz';

type Entry = ResponseOf<typeof agentDirectory>['agents'][number];

const STATUS_POINTS = { operational: 10, degraded: 4, down: 0, unknown: 0 };

/** Lowest first; what is unknown goes last. */
const SORT_KEYS: Record<InputOf<typeof agentDirectory>['sort'], (agent: Entry) => number> = {
  trending: ({ trending_score }) => -trending_score,
  alphabetical: () => 0,
  status: ({ live_status }) => LIVE_STATUSES.indexOf(live_status),
  price_low: ({ flagship_pricing }) => flagship_pricing?.blended ?? Number.MAX_VALUE,
  price_high: ({ flagship_pricing }) => -(flagship_pricing?.blended ?? -1),
  news_count: ({ recent_news_count }) => -(recent_news_count ?? -1),
};

/** The most capable model that the provider makes and sells. */
function flagshipOf(
  provider: string,
  { catalog, capability, isListable }: Market,
  today: string,
): Entry['flagship_pricing'] {
  for (const { listed } of capability.ratings.flatMap(({ variants }) => variants)) {
    if (listed?.maker?.id !== provider) continue;
    const own = catalog
      .liveOffers(listed, today)
      .filter((offer) => offer.kind === 'maker' && isPaid(offer) && isListable(offer.listing.source));
    const price = priceAmong(own);
    if (price) return { model: listed.id, input: price.input, output: price.output, blended: price.blended };
  }
  return null;
}

export const agentDirectoryHandler = defineHandler(agentDirectory, {
  load: async (_input, store, now) => ({
    listed: bodies(await store.all(listedAgents)),
    market: await loadMarket(store.aside, await loadFreshOperations(store, now)),
    buzzOf: await loadProviderBuzz(store, now),
  }),
  decide({ sort, limit, ...filters }, { listed, market, buzzOf }, now) {
    const { category, status, open_source, capability } = filters;
    const entries = listed.map((agent): Entry => {
      const buzz = buzzOf(agent.provider);
      const live_status = market.operations.stateOf(agent.provider);
      return {
        ...agent,
        ...buzz,
        live_status,
        status_page_url: market.operations.find(agent.provider)?.page_url ?? null,
        recent_news: buzz.recent_news?.slice(0, 3) ?? null,
        flagship_pricing: flagshipOf(agent.provider, market, dayOf(now)),
        trending_score:
          3 * Math.min(buzz.recent_news_count ?? 0, 20) +
          Math.min(buzz.agent_traffic_24h ?? 0, 30) +
          STATUS_POINTS[live_status],
      };
    });
    const matches = entries
      .filter((agent) => (!category || agent.category === category) && (!status || agent.live_status === status))
      .filter((agent) => open_source === undefined || agent.open_source === open_source)
      .filter((agent) => !capability || agent.capabilities.includes(capability))
      .sort((a, b) => SORT_KEYS[sort](a) - SORT_KEYS[sort](b) || a.name.localeCompare(b.name));
    const agents = matches.slice(0, limit);
    const filters_applied = Object.fromEntries(Object.entries(filters).filter(([, value]) => value !== undefined));
    const body = { total: matches.length, returned: agents.length, sort, filters_applied, agents };
    return billableIf(agents.length > 0, body, { whyEmpty: 'No listed agent passes these filters.' });
  },
});
