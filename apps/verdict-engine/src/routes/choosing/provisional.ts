import { round } from '@fairfeed/contracts';
import { provisionalModels } from '@fairfeed/contracts/choosing';
import { billable, defineHandler, defineView } from '../../answering';
import { shelfView } from '../../knowledge/choosing/views';
import { measureAccuracy } from '../../knowledge/scores/accuracy';
import { ON_THE_INDEX } from '../../knowledge/scores/capability';

const provisionalView = defineView([shelfView], async ({ capability }) => {
  const models = capability.provisional.flatMap(({ variants: [{ id, provider }], estimate, quality }) =>
    estimate
      ? {
          model_id: id,
          provider,
          estimated_eci: round(estimate.value, 1),
          margin: round(estimate.margin, 1),
          quality: round(quality.general, 4),
          estimated_from: [...estimate.from],
        }
      : [],
  );
  return { count: models.length, models, accuracy: await measureAccuracy(capability.ratings) };
});

export const provisionalModelsHandler = defineHandler(provisionalModels, {
  load: (_input, store) => store.aside.view(provisionalView),
  decide: (_input, body) => billable(body, { restsOn: [{ ...ON_THE_INDEX, othersAside: true }] }),
});
