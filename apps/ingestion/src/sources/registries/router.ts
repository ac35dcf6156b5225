import { routerModels } from '@fairfeed/contracts/registries';
import { believablePrice } from '@fairfeed/model-identity';
import { z } from 'zod';
import { defineSource } from '../../collecting';
import { atLeastOne } from '../../knowledge/at-least-one';
import { MODELS_DEV } from '../../knowledge/models-dev';

const CATALOG = 'https://models.dev/api.json';

const Amount = z.number().optional().catch(undefined);
const Model = z.object({ cost: z.object({ input: Amount, output: Amount }).optional().catch(undefined) });
const Catalog = z.object({ openrouter: z.object({ models: z.record(z.string(), Model) }) });

/** The router's own terms are reported to forbid copying, so its catalog is read from models.dev. */
export const routerCatalog = defineSource({
  id: 'router-catalog',
  attribution: MODELS_DEV,
  schedule: '0 14 * * *',
  datasets: [routerModels],
  urls: [CATALOG],
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, snapshot }) {
    const { openrouter } = await http.json(CATALOG, Catalog);
    const models = Object.entries(openrouter.models).map(([id, { cost }]) => ({
      id,
      input: believablePrice(cost?.input),
      output: believablePrice(cost?.output),
    }));
    await snapshot(routerModels, atLeastOne(models, CATALOG));
  },
});
