import { isStopWord, stemOf, urlFor, wordsOf } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import type { z } from 'zod';
import { jsonSchemaOf, type JsonSchema } from '../discovery/json-schema';
import { priceInWords } from '../discovery/llms-text';
import { describeInput } from '../discovery/parameters';
import { OTHER_WORDS, SHORT_VIEWS, SUBJECTS } from './search-words';
import { slim } from './tool-schema';
import { callable, privateAmong } from './tools';

const RESULTS_SHOWN = { brief: 5, full: 8 };
/** What a word counts for, by where it stands in a route's description. */
const WEIGHTS = { path: 3, subject: 3, summary: 2, input: 0.75, answer: 0.5 };
/** A preview stands behind the route that it previews. */
const PREVIEW_SHARE = 0.6;

const FILLER = new Set(wordsOf('api get give list premium show tell'));

function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => (word === 'down' || !isStopWord(word)) && !FILLER.has(word))
    .map(stemOf);
}

function weighTerms({ name, path, summary, area, query, response }: CatalogEndpoint): Map<string, number> {
  const inputs = Object.entries(jsonSchemaOf(query).properties ?? {}).flatMap(([parameter, schema]) => [
    parameter,
    ...(typeof schema === 'object' ? (schema.enum ?? []) : []),
  ]);
  const places = [
    [Object.keys(response.shape).join(' '), WEIGHTS.answer],
    [`${area} ${inputs.join(' ')}`, WEIGHTS.input],
    [summary, WEIGHTS.summary],
    [SUBJECTS[name] ?? '', WEIGHTS.subject],
    [path, WEIGHTS.path],
  ] as const;
  // Lightest first, so that a word keeps the weight of its best place.
  return new Map(places.flatMap(([text, weight]) => termsOf(text).map((term) => [term, weight] as const)));
}

const indexOf = (endpoint: CatalogEndpoint) => ({ endpoint, weights: weighTerms(endpoint) });
const indexed = callable.map(indexOf);

/** A word that few routes hold says more than one that many do. */
function rarityOf(term: string): number {
  return Math.log(indexed.length / (1 + indexed.filter(({ weights }) => weights.has(term)).length));
}

export function rankEndpoints(query: string, own: readonly CatalogEndpoint[] = []): CatalogEndpoint[] {
  const typed = termsOf(query);
  const meant = Object.entries(OTHER_WORDS).flatMap(([word, others]) =>
    termsOf(others).some((other) => typed.includes(other)) ? termsOf(word) : [],
  );
  const wanted = [...new Set([...typed, ...meant])].map((term) => ({ term, rarity: rarityOf(term) }));
  return [...indexed, ...own.map(indexOf)]
    .map(({ endpoint, weights }) => ({
      endpoint,
      score:
        (endpoint.access.kind === 'preview' || SHORT_VIEWS.includes(endpoint.name) ? PREVIEW_SHARE : 1) *
        wanted.reduce((sum, { term, rarity }) => sum + rarity * (weights.get(term) ?? 0), 0),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.endpoint.path.length - b.endpoint.path.length)
    .map(({ endpoint }) => endpoint);
}

export function searchEndpoints(
  query: string,
  now: Date,
  isBrief: boolean,
  offered: readonly CatalogEndpoint[] = callable,
): Record<string, unknown> {
  const results = rankEndpoints(query, privateAmong(offered))
    .flatMap(({ id }) => offered.filter((route) => route.id === id))
    .slice(0, isBrief ? RESULTS_SHOWN.brief : RESULTS_SHOWN.full)
    .map((endpoint) => {
      const describe = (input: z.ZodType): JsonSchema => {
        const schema = describeInput(endpoint, input, now);
        return isBrief ? slim(schema) : schema;
      };
      return {
        method: endpoint.method,
        path: endpoint.path,
        summary: endpoint.summary,
        price: priceInWords(endpoint.access),
        params: describe(endpoint.query),
        body: endpoint.body && describe(endpoint.body),
        example: urlFor(endpoint, endpoint.example(now).query),
      };
    });
  return { results, areas: [...new Set(offered.map(({ area }) => area))] };
}
