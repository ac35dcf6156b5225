import { groupBy } from '@fairfeed/contracts';
import {
  modelDeprecations,
  modelHosts,
  modelPrices,
  rateCards,
  type ModelListing,
  type RetirementNotice,
} from '@fairfeed/contracts/models';
import { aliasKey, identifyHost, parseModelName } from '@fairfeed/model-identity';
import { z } from 'zod';
import { defineSource, gitHistory } from '../../../collecting';
import { atLeastOne } from '../../../knowledge/at-least-one';
import { MODELS_DEV } from '../../../knowledge/models-dev';
import { noticeNaming, slugOf } from '../notice-naming';
import { modelsDevCard, ModelsDevRow as Row } from './cards/models-dev-card';
import { isStockModel, listingOf } from './listing';

const CATALOG = 'https://models.dev/api.json';

const Words = z.string().trim().min(1).nullable().catch(null);

const Provider = z.object({ id: z.string(), name: Words, doc: Words, models: z.record(z.string(), z.looseObject({})) });

function toListing(row: Row): ModelListing {
  return listingOf({
    source: 'models-dev',
    host: row.host,
    model: row.id,
    input: row.cost?.input,
    output: row.cost?.output,
    contextWindow: row.limit?.context,
    features: {
      reasoning: row.reasoning,
      structured_output: row.structured_output,
      tools: row.tool_call,
      vision: row.modalities?.input.includes('image'),
    },
    name: row.name,
    family: row.family,
    released: row.release_date,
    open_weights: row.open_weights,
  });
}

/** `deprecated` means that the host no longer serves a row. A model is gone when all its rows there are: a free tier may end alone. */
function toNotices(rows: readonly Row[]): RetirementNotice[] {
  const sold = rows.filter(({ host }) => identifyHost(host).kind !== 'reseller');
  return [...groupBy(sold, ({ host, id }) => `${identifyHost(host).id} ${aliasKey(id)}`).values()].flatMap((group) => {
    const [first] = group;
    if (!first || group.some(({ status }) => status !== 'deprecated')) return [];
    const subject = { host: identifyHost(first.host).id, model: parseModelName(first.id).slug };
    const unstated = { deprecated_on: null, sunset_on: null, replacements: [] };
    return {
      source: 'models-dev',
      ...subject,
      ...unstated,
      notes: 'models.dev marks it as no longer served.',
      url: CATALOG,
    };
  });
}

export const modelsDev = defineSource({
  id: 'models-dev',
  attribution: MODELS_DEV,
  schedule: '10 * * * *',
  datasets: [modelPrices, modelHosts, modelDeprecations, rateCards],
  urls: [CATALOG],
  // Its own repository holds only the TOML sources. This one commits the built file almost daily, since March 2026.
  history: gitHistory('symfony/models-dev', 'models-dev.json'),
  conditional: true,
  urgent: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const catalog = await http.json(CATALOG, z.record(z.string(), z.looseObject({})));
    // Where two providers are one host, the one with the plainer id speaks.
    const ids = Object.keys(catalog).sort();
    const providers = keepValid(
      Provider,
      ids.map((id) => ({ ...catalog[id], id })),
    );
    const models = providers.flatMap(({ id: host, models }) =>
      Object.entries(models).map(([id, model]) => ({ ...model, id, host })),
    );
    const all = keepValid(Row, atLeastOne(models, CATALOG), noticeNaming('host', 'id', slugOf)).filter(
      (row) => row.modalities?.output.includes('text') ?? true,
    );
    const rows = all.filter((row) => isStockModel(row.id));
    await snapshot(rateCards, all.map(modelsDevCard));
    await snapshot(modelPrices, rows.map(toListing));
    await snapshot(modelDeprecations, toNotices(rows), { mayShrink: true });
    await snapshot(
      modelHosts,
      providers.map(({ id, name, doc }) => ({ host: identifyHost(id).id, name: name ?? id, url: doc })),
    );
  },
});
