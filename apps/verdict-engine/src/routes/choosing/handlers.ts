import { dayOf } from '@fairfeed/contracts';
import { chooseModel, chooseModelPreview } from '@fairfeed/contracts/choosing';
import { billableIf, defineHandler } from '../../answering';
import { ratedBy } from '../../knowledge/models/price-basis';
import { loadFreshOperations } from '../../knowledge/providers/load-operations';
import { loadMarket, SCORES_AND_RETIREMENTS } from '../../knowledge/routing/load-market';
import { decideChoice } from './choose';

export const chooseHandler = defineHandler(chooseModel, {
  load: async (_input, store, now) => loadMarket(store, await loadFreshOperations(store, now)),
  decide(input, market, now) {
    const { body, sources } = decideChoice(input, market, dayOf(now));
    return billableIf(!!body.choice, body, {
      restsOn: [...SCORES_AND_RETIREMENTS, ...ratedBy(sources)],
      whyEmpty: body.why,
    });
  },
});

// The preview's contract drops the fields that are sold.
export const choosePreviewHandler = defineHandler(chooseModelPreview, {
  load: chooseHandler.load,
  decide: chooseHandler.decide,
});
