import { dayAgo, daysAgo, type Cast, type Sample } from '../sample';
import { SAMPLE_OUTLETS, sampleFeedUrl } from './sample-outlets';

const FEEDS = {
  techcrunch: 'https://techcrunch.com/category/artificial-intelligence/feed/',
  verge: 'https://www.theverge.com/rss/ai-artificial-intelligence/index.xml',
  ars: 'https://arstechnica.com/ai/feed/',
  wired: 'https://www.wired.com/feed/tag/ai/latest/rss',
  venturebeat: 'https://venturebeat.com/category/ai/feed/',
  mit: 'https://www.technologyreview.com/topic/artificial-intelligence/feed/',
  anthropic: 'https://raw.githubusercontent.com/Olshansk/rss-feeds/main/feeds/feed_anthropic_news.xml',
  openai: 'https://openai.com/news/rss.xml',
  deepmind: 'https://deepmind.google/blog/rss.xml',
  google: 'https://blog.google/technology/ai/rss/',
  cloud: 'https://cloudblog.withgoogle.com/rss/',
  fireball: 'https://daringfireball.net/feeds/main',
};
const POLL_AGES = [3, 1, 0];

/** Days ago, feed, category and headline. */
const ARTICLES: readonly (readonly [number, keyof typeof FEEDS, string, string])[] = [
  [0, 'techcrunch', 'Pricing', 'OpenAI cuts Otter 5 prices by a third'],
  [0, 'verge', 'Pricing', 'Otter 5 gets a price cut from OpenAI'],
  [0, 'ars', 'Pricing', 'Why OpenAI made its Otter 5 price cut'],
  [0, 'wired', 'Pricing', 'OpenAI Otter 5 price cut puts rivals on notice'],
  [0, 'venturebeat', 'Security', 'Vulnerability in Agent Flow lets attackers run code'],
  [1.5, 'anthropic', 'Models', 'Introducing the Heron 3 reasoning model'],
  [1.5, 'techcrunch', 'Models', 'Anthropic launches Heron 3 reasoning model'],
  [1.5, 'mit', 'Policy', 'Freedonia passes legislation on chatbots'],
  [3.5, 'openai', 'Models', 'Retiring Otter 4 next month'],
  [3.5, 'deepmind', 'Research', 'Gemini learns to fold paper cranes'],
  [3.5, 'verge', 'Chips', 'Nvidia shows off a chip for toasters'],
];

const inventedNames = (title: string): string =>
  title
    .replace('OpenAI', 'Sample Lab')
    .replace(/Anthropic|Gemini/, 'Sample Cloud')
    .replace('Nvidia', 'Sample Compute');

function rss(feed: string, now: Date, polledDaysAgo: number, cast: Cast): string {
  const outlet = cast(feed, String(SAMPLE_OUTLETS[Object.keys(FEEDS).indexOf(feed)]));
  const items = ARTICLES.flatMap(([age, inFeed, category, title], index) =>
    inFeed === feed && age >= polledDaysAgo
      ? `<item><title>Sample: ${cast(title, inventedNames(title))}</title><link>https://${outlet}.sample.invalid/${dayAgo(now, age)}/${index}</link>` +
        `<description>Invented for the sandbox.</description><category>${category}</category>` +
        `<pubDate>${daysAgo(now, age).toUTCString()}</pubDate></item>`
      : [],
  );
  return `<?xml version="1.0"?><rss version="2.0"><channel><title>Invented sample</title>${items.join('')}</channel></rss>`;
}

export const newsFeeds: Sample = (now, cast) =>
  POLL_AGES.flatMap((age) =>
    Object.entries(FEEDS)
      .slice(0, cast(Infinity, SAMPLE_OUTLETS.length))
      .map(([feed, url], place) => ({
        url: cast(url, sampleFeedUrl(String(SAMPLE_OUTLETS[place]))),
        capturedAt: daysAgo(now, age),
        body: rss(feed, now, age, cast),
      })),
  );

export const hackerNews: Sample = (now, cast) => [
  {
    url: 'https://hn.algolia.com/api/v1/search_by_date?query=AI&tags=story&numericFilters=points%3E20&hitsPerPage=50',
    capturedAt: daysAgo(now, 3),
    body: {
      hits: [
        {
          objectID: '1',
          title: `Sample: a terminal for talking to ${cast('Claude', 'an LLM')}`,
          url: `https://blog.sample.invalid/${dayAgo(now, 3.5)}/terminal`,
          created_at: daysAgo(now, 3.5).toISOString(),
        },
      ],
    },
  },
];
