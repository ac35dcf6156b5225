import { daysAgo, type Sample } from '../sample';
import { SAMPLE_PROJECTS } from './sample-projects';

const TAG_PREFIXES = {
  'modelcontextprotocol/modelcontextprotocol': '',
  'a2aproject/A2A': 'v',
  'x402-foundation/x402': 'v',
  'langchain-ai/langchain': 'langchain==',
  'run-llama/llama_index': 'v',
  'crewAIInc/crewAI': '',
  'pydantic/pydantic-ai': 'v',
  'BerriAI/litellm': 'v',
  'huggingface/transformers': 'v',
  'vllm-project/vllm': 'v',
};
const INVENTED = SAMPLE_PROJECTS.map(({ project }): [string, string] => [`sample-lab.example/${project}`, 'v']);

/** Each project has two invented releases, three days further apart than the one before. */
export const githubReleases: Sample = (now, cast) =>
  cast(Object.entries(TAG_PREFIXES), INVENTED).map(([repository, prefix], place) => ({
    url: `https://api.github.com/repos/${repository}/releases?per_page=100`,
    body: [2, 1].map((minor) => ({
      tag_name: `${prefix}0.${minor}.0+sample`,
      draft: false,
      prerelease: false,
      published_at: daysAgo(now, 2 + 3 * place + (2 - minor) * 60).toISOString(),
      html_url: 'https://example.com/sample-release',
    })),
  }));
