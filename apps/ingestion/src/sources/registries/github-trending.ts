import { dayOf, daysAgo } from '@fairfeed/contracts';
import { trendingRepositories } from '@fairfeed/contracts/registries';
import { defineSource } from '../../collecting';
import { aiMarkersIn } from '../../knowledge/ai-markers';
import { githubSearch, searchRepositories, type Repository } from '../../knowledge/github-search';
import { projectName } from './project-name';

const markersOf = ({ name, description, topics }: Repository): string[] => aiMarkersIn(name, description, ...topics);

export const githubTrending = defineSource({
  ...githubSearch,
  id: 'github-trending',
  schedule: '15 12 * * *',
  datasets: [trendingRepositories],
  async collect(run) {
    // GitHub allows five operators in a query.
    const query = `ai OR llm OR agentic OR mcp OR "language model" created:>=${dayOf(daysAgo(run.now, 30))}`;
    const found = await searchRepositories(run, query, (repository) => markersOf(repository).length > 0);
    const repositories = found.map((repository) => ({
      name: repository.name,
      fullName: repository.full_name,
      description: repository.description,
      language: repository.language,
      stars: repository.stargazers_count,
      url: repository.html_url,
      matched_markers: markersOf(repository),
      normalized_name: projectName(repository.name),
    }));
    await run.snapshot(
      trendingRepositories,
      repositories.filter(({ matched_markers }) => matched_markers.length),
    );
  },
});
