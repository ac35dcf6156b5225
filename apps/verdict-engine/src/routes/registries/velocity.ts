import { round } from '@fairfeed/contracts';
import { aiVelocity, aiVelocityPreview, trendingModels, trendingRepositories } from '@fairfeed/contracts/registries';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, bodies, countBy, defineHandler, sumOf, unique } from '../../answering';

const LISTED = 15;

async function loadTrending(_input: unknown, store: Store) {
  const [models, repositories] = await Promise.all([store.all(trendingModels), store.all(trendingRepositories)]);
  const notes = store.about(trendingRepositories).capturedAt
    ? []
    : ['GitHub has not been read, so its lists are unknown rather than empty.'];
  return {
    models: bodies(models).sort((a, b) => b.trending_score - a.trending_score),
    repositories: bodies(repositories).sort((a, b) => b.stars - a.stars),
    common: { notes },
  };
}

export const aiVelocityPreviewHandler = defineHandler(aiVelocityPreview, {
  load: loadTrending,
  decide: ({ limit }, { models, repositories, common }) =>
    billable({ ...common, modelhub: models.slice(0, limit), github: repositories.slice(0, limit) }),
});

const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, '');
const matches = (wanted: string | undefined, value: string | null): boolean =>
  !wanted || fold(wanted) === fold(value ?? '');

export const aiVelocityHandler = defineHandler(aiVelocity, {
  load: loadTrending,
  decide({ pipeline, language, min_traction, cross_only }, { models, repositories, common }) {
    function ranked<Item extends { normalized_name: string }>(
      items: readonly Item[],
      elsewhere: readonly { normalized_name: string }[],
      tractionOf: (item: Item) => number,
    ): (Item & { traction_score: number; on_both: boolean })[] {
      const names = new Set(elsewhere.map(({ normalized_name }) => normalized_name));
      return items
        .map((item) => ({
          ...item,
          traction_score: round(tractionOf(item), 1),
          on_both: names.has(item.normalized_name),
        }))
        .filter(({ traction_score, on_both }) => traction_score >= min_traction && (on_both || !cross_only))
        .sort((a, b) => b.traction_score - a.traction_score);
    }
    const onHub = ranked(
      models.filter((model) => matches(pipeline, model.pipeline)),
      repositories,
      ({ likes, downloads }) => 3 * likes + 10 * Math.log10(downloads + 1),
    );
    const onGithub = ranked(
      repositories.filter((repository) => matches(language, repository.language)),
      models,
      ({ stars }) => 30 * Math.log10(stars + 1),
    );
    const crossed = unique(onGithub.map(({ normalized_name }) => normalized_name))
      .flatMap((normalized_name) => {
        const modelhub = onHub.find((model) => model.normalized_name === normalized_name);
        const github = onGithub.find((repository) => repository.normalized_name === normalized_name);
        if (!modelhub || !github) return [];
        return {
          normalized_name,
          modelhub,
          github,
          combined_traction: round(modelhub.traction_score + github.traction_score, 1),
        };
      })
      .sort((a, b) => b.combined_traction - a.combined_traction);

    const body = {
      ...common,
      filter: { pipeline: pipeline ?? null, language: language ?? null, min_traction, cross_only },
      cohort_size: { modelhub: onHub.length, github: onGithub.length, cross_pollinated: crossed.length },
      modelhub_top: onHub.slice(0, LISTED),
      github_top: onGithub.slice(0, LISTED),
      cross_pollinated: crossed,
      summary: {
        modelhub_by_pipeline: countBy(onHub, (model) => model.pipeline ?? 'unknown'),
        github_by_language: countBy(onGithub, (repository) => repository.language ?? 'unknown'),
        total_modelhub_likes: sumOf(onHub, ({ likes }) => likes),
        total_github_stars: sumOf(onGithub, ({ stars }) => stars),
      },
    };
    // A buyer who filters one list wants that list, so the other alone earns nothing.
    const wanted = [...(pipeline || !language ? onHub : []), ...(language || !pipeline ? onGithub : [])];
    return billableIf(wanted.length > 0, body, { whyEmpty: 'Nothing that is trending passes these filters.' });
  },
});
