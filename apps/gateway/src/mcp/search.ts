import { isStopWord, stemOf, urlFor, wordsOf } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { jsonSchemaOf } from '../discovery/json-schema';
import { priceInWords } from '../discovery/llms-text';
import { callable } from './tools';

const RESULTS_SHOWN = 8;
/** What a word counts for, by where it stands in a route's description. */
const WEIGHTS = { path: 3, summary: 2, input: 1, answer: 0.5 };

const FILLER = new Set(wordsOf('api get give list premium show tell'));

/** A word of the API, and the everyday words for it. */
const OTHER_WORDS = {
  status: 'down outage offline incident',
  watch: 'alert notify subscribe webhook',
  crawler: 'bot gptbot claudebot scrape scraper robots',
  policy: 'law regulation legislation',
  job: 'hiring career vacancy position',
  preprint: 'paper arxiv',
  flaw: 'vulnerability cve',
  package: 'library dependency',
  model: 'llm',
  deprecation: 'retire sunset shutdown',
  datacenter: 'center gpu',
  repository: 'repo github',
  federal: 'government',
};

function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => (word === 'down' || !isStopWord(word)) && !FILLER.has(word))
    .map(stemOf);
}

function weighTerms({ path, summary, area, query, response }: CatalogEndpoint): Map<string, number> {
  const inputs = Object.entries(jsonSchemaOf(query).properties ?? {}).flatMap(([name, schema]) => [
    name,
    ...(typeof schema === 'object' ? (schema.enum ?? []) : []),
  ]);
  const places = [
    [Object.keys(response.shape).join(' '), WEIGHTS.answer],
    [`${area} ${inputs.join(' ')}`, WEIGHTS.input],
    [summary, WEIGHTS.summary],
    [path, WEIGHTS.path],
  ] as const;
  // Lightest first, so that a word keeps the weight of its best place.
  return new Map(places.flatMap(([text, weight]) => termsOf(text).map((term) => [term, weight] as const)));
}

const indexed = callable.map((endpoint) => ({ endpoint, weights: weighTerms(endpoint) }));

/** A word that few routes hold says more than one that many do. */
function rarityOf(term: string): number {
  return Math.log(indexed.length / (1 + indexed.filter(({ weights }) => weights.has(term)).length));
}

export function rankEndpoints(query: string): CatalogEndpoint[] {
  const typed = termsOf(query);
  const meant = Object.entries(OTHER_WORDS).flatMap(([word, others]) =>
    termsOf(others).some((other) => typed.includes(other)) ? termsOf(word) : [],
  );
  const wanted = [...new Set([...typed, ...meant])].map((term) => ({ term, rarity: rarityOf(term) }));
  return indexed
    .map(({ endpoint, weights }) => ({
      endpoint,
      score: wanted.reduce((sum, { term, rarity }) => sum + rarity * (weights.get(term) ?? 0), 0),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.endpoint.path.length - b.endpoint.path.length)
    .map(({ endpoint }) => endpoint);
}

export function searchEndpoints(query: string, now: Date): Record<string, unknown> {
  const results = rankEndpoints(query)
    .slice(0, RESULTS_SHOWN)
    .map((endpoint) => ({
      method: endpoint.method,
      path: endpoint.path,
      summary: endpoint.summary,
      price: priceInWords(endpoint.access),
      params: jsonSchemaOf(endpoint.query),
      body: endpoint.body && jsonSchemaOf(endpoint.body),
      example: urlFor(endpoint, endpoint.example(now).query),
    }));
  return { results, areas: [...new Set(callable.map(({ area }) => area))] };
}
