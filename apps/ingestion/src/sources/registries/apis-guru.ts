import { aiApis, type AiApi } from '@fairfeed/contracts/registries';
import { z } from 'zod';
import { htmlToText, oneLine, shorten } from '../../knowledge/extraction/plain-text';
import { atLeastOne } from '../../knowledge/at-least-one';
import { defineSource } from '../../collecting';
import { aiMarkersIn } from '../../knowledge/ai-markers';

const LIST = 'https://api.apis.guru/v2/list.json';
const DESCRIPTION_LENGTH = 300;

const link = z
  .url({ protocol: /^https?$/ })
  .nullable()
  .catch(null);
const linked = z.object({ url: link }).nullable().catch(null);

const Listing = z.looseObject({
  preferred: z.string().catch(''),
  versions: z.record(z.string(), z.unknown()).catch({}),
});

const Api = z.object({
  api_id: z.string(),
  added: z.iso.datetime(),
  preferred: z.string(),
  version: z.object({
    added: z.string().nullable().catch(null),
    updated: z.string().nullable().catch(null),
    swaggerUrl: link,
    info: z.object({
      title: z.string(),
      description: z.string().default(''),
      contact: linked,
      'x-logo': linked,
      'x-apisguru-categories': z.array(z.string()).default([]),
    }),
  }),
});

/** The start of a description, as plain text and without anyone's e-mail address. */
function opening(html: string): string {
  const words = oneLine(htmlToText(html.slice(0, 10 * DESCRIPTION_LENGTH))).split(' ');
  return shorten(words.filter((word) => !word.includes('@')).join(' '), DESCRIPTION_LENGTH);
}

function toAiApi({ api_id, added, preferred, version }: z.infer<typeof Api>): AiApi {
  const { info } = version;
  const description = opening(info.description);
  return {
    api_id,
    provider: api_id.replace(/:.*/, ''),
    title: info.title,
    description: description || null,
    preferred_version: preferred,
    openapi_url: version.swaggerUrl,
    service_url: info.contact?.url ?? null,
    logo_url: info['x-logo']?.url ?? null,
    first_seen_at: added,
    latest_added_at: version.added,
    latest_updated_at: version.updated,
    matched_keywords: aiMarkersIn(info.title, description, ...info['x-apisguru-categories']),
  };
}

export const apisGuru = defineSource({
  id: 'apis-guru',
  attribution: {
    source: 'APIs.guru',
    source_url: 'https://apis.guru',
    license: 'CC0-1.0',
    redistribution: 'commercial-permitted',
  },
  schedule: '50 5 * * *',
  datasets: [aiApis],
  urls: [LIST],
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const listings = Object.entries(await http.json(LIST, z.record(z.string(), Listing)));
    const rows = listings.map(([api_id, api]) => ({ ...api, api_id, version: api.versions[api.preferred] }));
    const apis = keepValid(Api, atLeastOne(rows, LIST)).map(toAiApi);
    await snapshot(
      aiApis,
      apis.filter(({ matched_keywords }) => matched_keywords.length),
    );
  },
});
