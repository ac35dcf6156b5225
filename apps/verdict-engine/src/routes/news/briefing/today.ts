import { dayOf, type Dataset } from '@fairfeed/contracts';
import { modelPrices } from '@fairfeed/contracts/models';
import { newsArticles, today, TODAY_SECTIONS, type TodaySection } from '@fairfeed/contracts/news';
import { providerStatus } from '@fairfeed/contracts/providers';
import { trendingModels } from '@fairfeed/contracts/registries';
import { papers } from '@fairfeed/contracts/research';
import type { Store } from '@fairfeed/datastore';
import { isPaid, priceAmong } from '@fairfeed/model-identity';
import { billable, bodies, countBy, defineHandler } from '../../../answering';
import { catalogView } from '../../../knowledge/models/views';
import { loadFreshOperations } from '../../../knowledge/providers/load-operations';
import { toHeadline } from '../../../knowledge/stories/headline';

type SectionName = (typeof TODAY_SECTIONS)[number];

interface Section {
  dataset: Dataset;
  read(store: Store, limit: number, now: Date): Promise<TodaySection['data']>;
}

const UNAVAILABLE: TodaySection = { available: false, captured_at: null, data: null };

const SECTIONS: Partial<Record<SectionName, Section>> = {
  news: {
    dataset: newsArticles,
    read: async (store, limit) => ({
      items: bodies(await store.find(newsArticles, { order: 'newest', limit })).map(toHeadline),
    }),
  },
  papers: {
    dataset: papers,
    read: async (store, limit) => ({ items: bodies(await store.find(papers, { order: 'newest', limit })) }),
  },
  modelhub: {
    dataset: trendingModels,
    async read(store, limit) {
      const models = bodies(await store.all(trendingModels));
      return { items: models.sort((a, b) => b.trending_score - a.trending_score).slice(0, limit) };
    },
  },
  inference: {
    dataset: modelPrices,
    async read(store, limit, now) {
      const catalog = await store.view(catalogView);
      const priced = catalog.book.models.flatMap((model) => {
        const price = priceAmong(
          catalog.liveOffers(model, dayOf(now)).filter((offer) => offer.kind === 'maker' && isPaid(offer)),
        );
        return price
          ? {
              model: model.id,
              provider: model.maker?.id ?? null,
              input: price.input,
              output: price.output,
              blended: price.blended,
            }
          : [];
      });
      return { priced_models: priced.length, cheapest: priced.sort((a, b) => a.blended - b.blended).slice(0, limit) };
    },
  },
  status: {
    dataset: providerStatus,
    async read(store, _limit, now) {
      const { statuses } = await loadFreshOperations(store, now);
      const impaired = statuses.filter(({ status }) => status === 'degraded' || status === 'down');
      return {
        by_status: countBy(statuses, ({ status }) => status),
        impaired: impaired.map(({ provider, name, status }) => ({ provider, name, status })),
      };
    },
  },
};

export const todayHandler = defineHandler(today, {
  async load({ sections = [...TODAY_SECTIONS], limit }, store, now) {
    const included = TODAY_SECTIONS.filter((name) => sections.includes(name));
    const entries = TODAY_SECTIONS.map(async (name): Promise<[SectionName, TodaySection]> => {
      const section = included.includes(name) ? SECTIONS[name] : undefined;
      const capturedAt = section && store.aside.about(section.dataset).capturedAt;
      if (!capturedAt) return [name, UNAVAILABLE];
      return [name, { available: true, captured_at: capturedAt, data: await section.read(store.aside, limit, now) }];
    });
    return { included, sections: Object.fromEntries(await Promise.all(entries)) as Record<SectionName, TodaySection> };
  },
  decide: (_input, { included, sections }, now) =>
    billable({ generated_at: now.toISOString(), sections_included: included, ...sections }),
});
