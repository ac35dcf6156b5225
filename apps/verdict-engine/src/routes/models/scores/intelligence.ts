import { ApiError, type Findings } from '@fairfeed/contracts';
import { ECI, type modelIntelligence } from '@fairfeed/contracts/models';
import type { Catalog } from '../../../knowledge/models/catalog';
import { METHODOLOGY_VERSION, type Capability, type Rating } from '../../../knowledge/scores/capability';

type Intelligence = NonNullable<Findings<typeof modelIntelligence>['model']>;
type IndexRow = Pick<Intelligence, 'model_id' | 'name' | 'provider' | 'capability_index' | 'rank'>;

export function indexRowOf({ variants: [model], index, rank }: Rating): IndexRow {
  return { model_id: model.id, name: model.name, provider: model.provider, capability_index: index, rank };
}

export function intelligenceOf(rating: Rating, capability: Capability, asOf: string | null): Intelligence {
  const used = rating.swe === null ? [ECI] : [ECI, 'swe_bench'];
  const flagged = capability
    .benchmarksOf('code')
    .filter(
      ({ id, contamination_risk, status }) =>
        used.includes(id) && (contamination_risk === 'high' || status !== 'active'),
    );
  return {
    ...indexRowOf(rating),
    as_of: asOf,
    subscores: {
      code: capability.subscore(rating, 'code'),
      reasoning: capability.subscore(rating, 'reasoning'),
      creative: capability.subscore(rating, 'creative'),
      general: capability.subscore(rating, 'general'),
    },
    trust: {
      contamination: capability.contaminationOf(rating.swe === null ? 'general' : 'code'),
      benchmarks_used: used,
      coverage: used.length / 2,
      low_coverage: rating.swe === null,
      flagged: flagged.map(({ id }) => id),
    },
    methodology_version: METHODOLOGY_VERSION,
  };
}

/** The model's rating, or a free 404 that tells an unknown model from an unscored one. */
export function requireRating(spelling: string, catalog: Catalog, capability: Capability): Rating {
  const rating = capability.ratingOf(spelling);
  if (rating) return rating;
  const { id } = capability.scorebook.find(spelling) ?? catalog.require(spelling);
  const reach = capability.scoresAsOf ? ` The scores reach to models released on ${capability.scoresAsOf}.` : '';
  throw new ApiError('insufficient_data', `${id} has no capability index.${reach}`);
}
