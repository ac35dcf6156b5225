import { dayOf, daysAgo } from '@fairfeed/contracts';
import { signalMatches, SIGNALS, type Signal } from '@fairfeed/contracts/agents';
import { phrasesIn } from '../../knowledge/ai-markers';
import { githubSearch, searchRepositories, type Repository } from '../../knowledge/github-search';
import { defineSource } from '../../collecting';

/** Any of the organisations, with any of the phrases. */
interface Search {
  orgs?: string[];
  phrases?: string[];
}

const SEARCHES: Record<Signal, Search> = {
  'anthropic-org': { orgs: ['anthropics'] },
  'openai-org': { orgs: ['openai'] },
  'mcp-org': { orgs: ['modelcontextprotocol'] },
  'vertical-pattern': { phrases: ['claude for', 'openai for'] },
  'microsoft-org': { orgs: ['microsoft'], phrases: ['mcp', 'agent', 'skill'] },
  'huggingface-org': { orgs: ['huggingface'] },
  'frontier-labs': { orgs: ['cohere-ai', 'mistralai', 'deepseek-ai', 'xai-org', 'groq'] },
  'langchain-org': { orgs: ['langchain-ai'] },
  'x402-keyword': { phrases: ['x402'] },
  'skill-keyword': { phrases: ['agent skills'] },
  'mcp-keyword': { phrases: ['mcp server'] },
};

function queryOf({ orgs = [], phrases = [] }: Search, now: Date): string {
  const terms = [phrases.map((phrase) => `"${phrase}"`).join(' OR '), ...orgs.map((org) => `org:${org}`)];
  return `${terms.join(' ').trim()} archived:false pushed:>=${dayOf(daysAgo(now, 90))}`;
}

function wouldFind({ orgs, phrases }: Search, { full_name, name, description, topics }: Repository): boolean {
  return (
    (orgs?.some((org) => full_name.toLowerCase().startsWith(`${org}/`)) ?? true) &&
    (phrases?.some(phrasesIn(name, description, ...topics)) ?? true)
  );
}

export const agentSignals = defineSource({
  ...githubSearch,
  id: 'agent-signals',
  schedule: '30 13 * * *',
  datasets: [signalMatches],
  async collect(run) {
    for (const signal of SIGNALS) {
      await run.part(signal, async () => {
        const search = SEARCHES[signal];
        const found = await searchRepositories(run, queryOf(search, run.now), (each) => wouldFind(search, each));
        const matches = found.map((repository) => ({ ...repository, stars: repository.stargazers_count, signal }));
        await run.snapshot(signalMatches, matches, { partition: signal, mayShrink: true });
      });
    }
  },
});
