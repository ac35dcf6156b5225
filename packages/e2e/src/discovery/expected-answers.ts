/** What a route's own example gives: its full price, a free answer with a reason, or a status with an error code. */
export type Outcome = 'answered' | 'empty_result' | 'stale_data' | 'no_new_since_cursor' | `${number} ${string}`;

/** By path, the routes whose example is not answered in full. */
export type Exceptions = Record<string, Outcome>;

export const ON_SAMPLES: Exceptions = { '/api/history/benchmarks/series': 'empty_result' };

/** The samples give a past only to invented models. And `top` is whoever was paid most, which other tests change by buying. */
export const SAMPLE_QUERIES: Record<string, Record<string, string>> = {
  '/api/history/pricing/series': { model: 'sample-otter-5' },
  '/api/premium/history/pricing/series': { model: 'sample-otter-5' },
  '/api/premium/x402-index/publisher/{domain}': { domain: 'sample-deals.example' },
  '/api/premium/x402-publisher-verdict': { domain: 'sample-deals.example' },
};

/** The newest of each sample, read once. */
export const ON_THE_FIRST_DAY: Exceptions = {
  '/api/history/benchmarks/series': 'empty_result',
  '/api/history/pricing/series': 'empty_result',
  '/api/premium/agents/leaderboard/full': 'empty_result',
  '/api/premium/ai-crawler-access/changes': 'empty_result',
  '/api/premium/attention/series': 'empty_result',
  '/api/premium/changes': 'no_new_since_cursor',
  '/api/premium/coding-harnesses/weekly-deltas': '404 insufficient_data',
  '/api/premium/eu-ai-act/notified-bodies/history': 'empty_result',
  '/api/premium/history/benchmarks/series': 'empty_result',
  '/api/premium/history/pricing/series': 'empty_result',
  '/api/premium/mcp/registry/series': 'empty_result',
  '/api/premium/model-intelligence/history': 'empty_result',
  '/api/premium/modelhub-leaderboard/movers': 'empty_result',
  '/api/premium/modelhub/velocity': 'empty_result',
  '/api/premium/probe/series': '503 dataset_not_ready',
  '/api/premium/provider-reliability-verdict': 'empty_result',
  '/api/premium/router/series': 'empty_result',
  '/api/premium/time-machine/all': 'empty_result',
  '/api/premium/time-machine/{dataset}': 'empty_result',
  '/api/probe/latest': '503 dataset_not_ready',
  '/api/premium/x402-index/publisher/{domain}': 'empty_result',
  '/api/premium/x402-index/series': 'empty_result',
  '/api/premium/x402-publisher-verdict': 'empty_result',
  '/api/premium/x402-registry/series': 'empty_result',
  '/api/premium/x402-settlement-verdict': 'empty_result',
};

export const ON_THE_RECORDING: Exceptions = {
  '/api/history/benchmarks/series': 'empty_result',
  '/api/history/pricing/series': 'empty_result',
  '/api/history/status/uptime': 'empty_result',
  '/api/premium/compliance/restricted-party': '503 dataset_not_ready',
  '/api/security/epss/top': '502 upstream_unavailable',
  '/api/premium/counterparty/trust-verdict': 'empty_result',
  '/api/premium/federal-ai-policy': '503 dataset_not_ready',
  '/api/premium/merchant/legitimacy': 'empty_result',
  '/api/premium/research/authors': 'empty_result',
  '/api/premium/research/citation-velocity': '503 dataset_not_ready',
  '/api/premium/research/velocity': 'empty_result',
  '/api/premium/sec/filings/ai-disclosures': '404 not_found',
  '/api/premium/sec/filings/ai-flagged': 'empty_result',
  '/api/premium/sec/filings/by-form': 'empty_result',
  '/api/premium/time-machine/all': 'empty_result',
  '/api/probe/latest': '503 dataset_not_ready',
  '/api/agents/opportunities': '503 dataset_not_ready',
  '/api/funding/federal/summary': 'empty_result',
  '/api/packages/pypi/ai-trending': '503 dataset_not_ready',
  '/api/premium/agent-ready/full': 'empty_result',
  '/api/premium/apis-guru/ai-feed': 'empty_result',
  '/api/premium/attention/series': 'empty_result',
  '/api/premium/coding-harnesses/weekly-deltas': 'empty_result',
  '/api/premium/eu-ai-act/notified-bodies/history': 'empty_result',
  '/api/premium/funding/federal/momentum': 'empty_result',
  '/api/premium/history/benchmarks/series': 'empty_result',
  '/api/premium/history/news/clusters/full': 'empty_result',
  '/api/premium/history/pricing/series': 'empty_result',
  '/api/premium/history/status/uptime': 'empty_result',
  '/api/premium/mcp/registry/series': 'empty_result',
  '/api/premium/modelhub-leaderboard/movers': '503 dataset_not_ready',
  '/api/premium/modelhub/velocity': 'empty_result',
  '/api/premium/news/decision-verified/search': 'empty_result',
  '/api/premium/packages/pypi/momentum': '503 dataset_not_ready',
  '/api/premium/packages/releases/velocity': 'empty_result',
  '/api/premium/probe/series': '503 dataset_not_ready',
  '/api/premium/procurement/ai-contracts/demand': 'empty_result',
  '/api/premium/procurement/ai-opportunities/deadlines': 'empty_result',
  '/api/premium/provider-reliability-verdict': 'empty_result',
  '/api/premium/research/emerging-keywords': 'empty_result',
  '/api/premium/research/lab-productivity': 'empty_result',
  '/api/premium/research/milestones': 'empty_result',
  '/api/premium/router/series': 'empty_result',
  '/api/premium/sec/filings/guidance-delta': 'stale_data',
  '/api/premium/security/cve/range': 'empty_result',
  '/api/premium/security/epss/series': 'empty_result',
  '/api/premium/security/epss/top': '502 upstream_unavailable',
  '/api/premium/security/kev/series': 'empty_result',
  '/api/premium/status/leaderboard': 'empty_result',
  '/api/premium/x402-registry/series': 'empty_result',
  '/api/preview/sec/filings/guidance-delta': 'stale_data',
  '/api/procurement/ai-contracts': 'empty_result',
  '/api/procurement/ai-opportunities': 'empty_result',
};

/** The recording ends on a fixed day, so these examples, which count from today, get fixed input. Null: there is none to give. */
export const RECORDED_QUERIES: Record<string, Record<string, string> | null> = {
  '/api/premium/changes': { datasets: 'kev', since: '2026-01-01', limit: '5' },
  '/api/premium/substrate-changelog/history': { from: '2026-06-30', to: '2026-12-01' },
  '/api/premium/ai-crawler-access/changes': { from: '2026-01-01', to: '2026-12-01' },
  '/api/premium/model-deprecations/timeline': {},
  '/api/premium/whats-new/pro': null,
  // These read the fleet's own chain and ledger, not the recording.
  '/api/premium/x402-index/publisher/{domain}': null,
  '/api/premium/x402-index/series': null,
  '/api/premium/x402-publisher-verdict': null,
  '/api/premium/x402-settlement-verdict': null,
  '/api/x402-index/summary': null,
  '/api/premium/agents/leaderboard/full': null,
};
