import { daysAgo, type Sample } from '../sample';

const ORGS = ['anthropics', 'openai', 'modelcontextprotocol', 'huggingface', 'mistralai', 'langchain-ai'];

const REPOSITORIES: [fullName: string, about: string, stars: number, language?: string][] = [
  ...ORGS.map((org): [string, string, number] => [`${org}/invented-sample`, 'a toolkit', 99]),
  ['microsoft/invented-sample', 'an agent toolkit', 99],
  ['sample-lab/sample-wren', 'a language model', 9999, 'Python'],
  ['sample-lab/sample-gardener', 'Claude for gardeners', 999, 'TypeScript'],
  ['sample-lab/sample-till', 'x402 payments', 9],
  ['sample-lab/sample-knacks', 'agent skills', 9],
  ['sample-lab/sample-bridge', 'an MCP server', 9, 'Rust'],
];
const INVENTED = REPOSITORIES.filter(([name]) => name.startsWith('sample-lab/'));

export const githubSearch: Sample = (now, cast) => [
  {
    url: 'https://api.github.com/search/repositories?q=sample',
    body: {
      total_count: cast(REPOSITORIES, INVENTED).length,
      incomplete_results: false,
      items: cast(REPOSITORIES, INVENTED).map(([full_name, about, stargazers_count, language = null]) => ({
        name: full_name.split('/')[1],
        full_name,
        html_url: `https://example.com/${full_name}`,
        description: `Invented sample: ${cast(about, about.replace('Claude', 'an LLM'))}`,
        language,
        stargazers_count,
        updated_at: now.toISOString(),
        created_at: daysAgo(now, 10).toISOString(),
        fork: false,
      })),
    },
  },
];
