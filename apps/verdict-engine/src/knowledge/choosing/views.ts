import { dayOf } from '@fairfeed/contracts';
import { harnessResults } from '@fairfeed/contracts/models';
import { hubScores } from '@fairfeed/contracts/registries';
import { bodies, defineView } from '../../answering';
import { scoresView } from '../models/views';
import { Capability } from '../scores/capability';
import { otherScoresOf } from '../scores/other-scores';
import { scoreCoverage } from '../scores/score-coverage';
import { Shelf } from './shelf';
import { verbosityOf } from './verbosity';

/** What every recommendation draws on. Unlike the index's own routes, it also hears the leaderboards outside Epoch's. */
export const shelfView = defineView([scoresView, harnessResults, hubScores], async (scores, harnesses, arena) => {
  const {
    catalog,
    capability: { scorebook, registry },
  } = scores;
  const capability = new Capability(scorebook, registry, otherScoresOf(catalog, bodies(harnesses), bodies(arena)));
  const shelf = new Shelf(catalog, capability);
  // The clock only says which day to make ready. A request about another lays its own out.
  await shelf.stockUp(dayOf(Date.now()));
  return {
    catalog,
    capability,
    shelf,
    coverage: scoreCoverage(catalog, capability, (id) => !!capability.anyRatingOf(id)),
    verbosity: verbosityOf(bodies(harnesses), capability),
  };
});
