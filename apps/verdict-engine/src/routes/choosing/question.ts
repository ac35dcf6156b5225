import { type InputOf, invalidRequest } from '@fairfeed/contracts';
import type { chooseModel } from '@fairfeed/contracts/choosing';
import { identifyHost, isKnownHost, tidyRegion } from '@fairfeed/model-identity';
import { GATEWAYS, OPENROUTER } from '../../knowledge/choosing/hosts';
import type { Question } from '../../knowledge/choosing/sift';
import type { Market } from '../../knowledge/routing/candidates';

export type Input = InputOf<typeof chooseModel>;

const REGION_NAMES = new Map(
  Object.entries({
    europe: 'eu',
    europeanunion: 'eu',
    usa: 'us',
    unitedstates: 'us',
    japan: 'jp',
    australia: 'au',
    canada: 'ca',
    asia: 'apac',
  }),
);
const HOST_NAMES = new Map([['gcp', 'google-vertex']]);

/** A name that is no host's is refused, since a misspelt exclusion would exclude nothing. */
function hostsIn(parameter: 'hosts' | 'exclude_hosts', input: Input, { catalog }: Market): string[] | undefined {
  const hosts = input[parameter]?.map((typed) => {
    const { id } = identifyHost(HOST_NAMES.get(typed.toLowerCase()) ?? typed);
    if (isKnownHost(id) || catalog.deployments.hasHost(id)) return id;
    throw invalidRequest({
      parameter,
      message: `"${typed}" is not a known host. Some are ${[...GATEWAYS.keys()].join(', ')}.`,
    });
  });
  return hosts?.length ? hosts : undefined;
}

export function questionOf(input: Input, market: Market): Question {
  const { task, input_tokens, output_tokens, requests_per_day, cached_share, format } = input;
  if (input.batch && !['standard', 'batch'].includes(input.service_tier))
    throw invalidRequest({ parameter: 'batch', message: `It contradicts service_tier=${input.service_tier}.` });
  const service_tier = input.batch ? 'batch' : input.service_tier;
  const hosts = hostsIn('hosts', input, market);
  if (format === OPENROUTER && hosts && !hosts.includes(OPENROUTER))
    throw invalidRequest({
      parameter: 'format',
      message: 'That config calls OpenRouter, which `hosts` does not allow. Use format=litellm.',
    });
  const region = input.region && tidyRegion(input.region);
  return {
    verbosity: market.verbosity,
    workload: { task, input_tokens, output_tokens, requests_per_day, cached_share, service_tier },
    wanted: {
      task,
      hosts: format === OPENROUTER ? [OPENROUTER] : hosts,
      excludedHosts: hostsIn('exclude_hosts', input, market),
      region: region && (REGION_NAMES.get(region) ?? region),
      needs: input.needs,
      context: Math.max(input.min_context ?? 0, input_tokens + output_tokens),
      outputTokens: output_tokens,
      tier: service_tier,
      minQuality: input.min_quality,
      maxMonthlyUsd: input.max_monthly_usd,
      openWeights: input.open_weights,
      allowPreview: input.allow_preview,
      needsConfig: !!format,
      doubts: market.doubts,
    },
  };
}
