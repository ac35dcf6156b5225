// Read these through `store.aside`: a route's contract names the datasets whose age counts against it.
import {
  benchmarkRegistry,
  benchmarkScores,
  modelAliases,
  modelDeprecations,
  modelHosts,
  modelPrices,
  rateCards,
} from '@fairfeed/contracts/models';
import { parseModelName, placeListing, PriceBook } from '@fairfeed/model-identity';
import { bodies, defineView, inSlices } from '../../answering';
import { Catalog } from './catalog';
import { Capability } from '../scores/capability';
import { scoreCoverage } from '../scores/score-coverage';
import { Scorebook } from '../scores/scorebook';

// Names, models, prices and profiles are each worked out once and kept. Doing that ahead, in slices, stalls no other call.
const priceBookView = defineView([modelPrices], async (rows) => {
  await inSlices(rows, ({ body }) => parseModelName(body.model));
  const book = new PriceBook(bodies(rows));
  await inSlices(rows, ({ body }) => book.resolve(body.model));
  return book;
});

export const catalogView = defineView(
  [priceBookView, modelDeprecations, modelAliases, rateCards],
  async (book, notices, aliases, cards) => {
    await inSlices(cards, ({ body }) => parseModelName(placeListing(body).model));
    return new Catalog(book, bodies(notices), bodies(aliases), bodies(cards));
  },
);

export const scoresView = defineView(
  [catalogView, benchmarkScores, benchmarkRegistry],
  async (catalog, scores, registry) => {
    await inSlices(catalog.book.models, (model) => [catalog.profile(model), catalog.book.offersOf(model)]);
    const capability = new Capability(new Scorebook(bodies(scores), catalog), bodies(registry));
    return { catalog, capability, coverage: scoreCoverage(catalog, capability) };
  },
);

/** Rows come ordered by source, so models.dev's page replaces the bundled table's. */
export const hostsView = defineView([modelHosts], (hosts) => new Map(bodies(hosts).map((host) => [host.host, host])));
