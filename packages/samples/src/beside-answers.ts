// What the sandbox's recording says beside its answers, when it holds invented names only.
import { SAMPLE_PROJECTS } from './models/sample-projects';
import { SAMPLE_OUTLETS, sampleFeedUrl } from './news/sample-outlets';
import { SAMPLE_PAGES } from './providers/sample-pages';
import { dayAgo } from './sample';

/** These read only real companies, tokens and providers, so nothing may be invented for them. */
export const LEFT_OUT_SOURCES: readonly string[] = [
  ...['sec-filings', 'sec-guidance', 'hyperliquid'],
  ...['anthropic', 'openai', 'google', 'mistral', 'cohere'].map((provider) => `probe-${provider}`),
];

/** Rows to add to each curated file, so that the invented subjects are tracked. */
export function curatedAdditions(now: Date): Record<string, object[]> {
  const provenance = { source_url: 'https://example.com/invented-sample', checked_on: dayAgo(now, 0) };
  return {
    'status-pages.yaml': SAMPLE_PAGES.map(([host, component], place) => ({
      provider: host.replace('.example', ''),
      name: `${host} (invented)`,
      page_url: `https://${host}`,
      feeds: [{ kind: 'statuspage', url: `https://${host}/api/v2/summary.json` }],
      components: [component],
      history: place === 0 ? 'statuspage' : undefined,
      ...provenance,
    })),
    'news-feeds.yaml': SAMPLE_OUTLETS.map((id) => ({
      id,
      name: `${id} (invented)`,
      site: `${id}.example`,
      url: sampleFeedUrl(id),
    })),
    'substrate-projects.yaml': SAMPLE_PROJECTS.map(({ project, kind }) => ({
      project,
      kind,
      repository: `sample-lab.example/${project}`,
      packages: [project],
      ...provenance,
    })),
    'ai-packages.yaml': [
      {
        category: 'agent-framework',
        download_category: 'agent-framework',
        PyPI: ['sample-agent-kit'],
        npm: ['sample-agent-flow'],
      },
      {
        category: 'inference-stack',
        download_category: 'inference',
        PyPI: ['sample-model-server', 'sample-tokenizer'],
      },
      { category: 'model-gateway', download_category: 'llm-sdk', PyPI: ['sample-llm-proxy'] },
    ],
  };
}
