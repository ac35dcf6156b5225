import { actionCards, newsArticles } from '@fairfeed/contracts/news';
import { defineSource } from '../../collecting';
import { BY_RULES, Extractor } from '../../knowledge/extraction';
import { advice } from './advice';
import { NEWS_ATTRIBUTION, newsFeeds } from './news-feeds';

const NEWEST_ARTICLES = 200;

export const actionCardsSource = defineSource({
  id: 'news-action-cards',
  attribution: NEWS_ATTRIBUTION,
  schedule: '5 * * * *',
  datasets: [actionCards],
  urls: [],
  after: [newsFeeds.id],
  provenOnRealAnswer: true,
  async collect({ stored, snapshot, setting, now }) {
    const extractor = new Extractor(setting);
    const earlier = new Map((await stored(actionCards)).map(({ key, body }) => [key, body]));
    const readings = [];
    for (const { body: article } of await stored(newsArticles, { order: 'newest', limit: NEWEST_ARTICLES })) {
      const kept = earlier.get(article.id);
      // A model's reading is kept, since asking again costs. The rules' is redone, so that a corrected rule reaches it.
      if (kept && (kept.method !== BY_RULES || Boolean(kept.card) === Boolean(advice.byRules(article)))) {
        readings.push(kept);
        continue;
      }
      const { value, method } = await extractor.extract(advice, article);
      const card = value && {
        ...value,
        article_id: article.id,
        article_title: article.title,
        article_url: article.url,
        article_source: article.source,
        article_published_at: article.publishedAt,
        generated_at: now.toISOString(),
        method,
      };
      readings.push({ article_id: article.id, method, card });
    }
    await snapshot(actionCards, readings);
  },
});
