import type { Attribution } from '@fairfeed/contracts';
import { z } from 'zod';
import type { Collecting } from '../../collecting';

export const WORKS = 'https://api.openalex.org/works?';
export const DOI_PREFIX = '10.48550/arxiv.';

export const OPENALEX: Attribution = {
  source: 'OpenAlex',
  source_url: 'https://openalex.org',
  license: 'CC0-1.0',
  redistribution: 'commercial-permitted',
};

export const arxivIdOf = (doi: string | null): string | null => doi?.toLowerCase().split(DOI_PREFIX)[1] ?? null;

/** OpenAlex writes an id as a URL. */
export const shortId = (url: string): string => url.replace(/^.*\//, '');

export function worksUrl({ setting }: Collecting, query: Record<string, string>): string {
  const key = setting('OPENALEX_API_KEY');
  return WORKS + new URLSearchParams({ ...query, 'per-page': '100', ...(key && { api_key: key }) }).toString();
}

export async function readResults<Row extends z.ZodType>(
  { http, keepValid }: Collecting,
  url: string,
  row: Row,
): Promise<z.output<Row>[]> {
  return keepValid(row, (await http.json(url, z.object({ results: z.array(z.unknown()) }))).results);
}
