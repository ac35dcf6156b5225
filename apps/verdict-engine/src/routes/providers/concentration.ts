import { ApiError, type Findings } from '@fairfeed/contracts';
import type { concentrationVerdict, ProviderState, Reliability } from '@fairfeed/contracts/providers';
import type { Operations } from '../../knowledge/providers/operations';

type Verdict = Findings<typeof concentrationVerdict>;

const WORST_FIRST: readonly ProviderState[] = ['down', 'degraded', 'unknown', 'operational'];
const SUGGESTIONS = 2;
/** Tracked, but they sell no general text-model API to move a workload to. */
const NO_STAND_IN = ['cursor', 'elevenlabs', 'github-copilot', 'perplexity'];

function judge(count: number, impaired: readonly string[]): Pick<Verdict, 'verdict' | 'why'> {
  if (count === 1) return { verdict: 'CRITICAL', why: 'One provider is a single point of failure.' };
  if (impaired.length === count) return { verdict: 'CRITICAL', why: `All ${count} providers are impaired right now.` };
  if (impaired.length > 0) return { verdict: 'EXPOSED', why: `Impaired right now: ${impaired.join(', ')}.` };
  if (count === 2) return { verdict: 'EXPOSED', why: 'With two providers, one outage leaves no reserve.' };
  return { verdict: 'RESILIENT', why: `There are ${count} providers, and none is known to be impaired.` };
}

export function decideConcentration(
  typed: readonly string[],
  operations: Operations,
  ranking: readonly Reliability[],
): Verdict {
  const providers = [...new Set(typed.flatMap((name) => operations.find(name)?.provider ?? []))];
  const unrecognized = typed.filter((name) => !operations.find(name));
  const links = providers.map((provider) => ({
    provider,
    reliability_score: ranking.find((row) => row.provider === provider)?.reliability_score ?? null,
    current_status: operations.stateOf(provider),
  }));
  const [weakest] = links.sort(
    (a, b) =>
      WORST_FIRST.indexOf(a.current_status) - WORST_FIRST.indexOf(b.current_status) ||
      (a.reliability_score ?? 0) - (b.reliability_score ?? 0),
  );
  if (!weakest) {
    const hint = `Tracked: ${operations.statuses
      .map(({ provider }) => provider)
      .sort()
      .join(', ')}.`;
    throw new ApiError('no_recognized_providers', `None of the listed providers is tracked. ${hint}`, { hint });
  }

  const impaired = providers.filter((provider) => operations.isImpaired(provider));
  const unranked = operations.statuses
    .filter(({ provider }) => !ranking.some((row) => row.provider === provider))
    .map(({ provider }) => ({ provider, reliability_score: null, rank: null }));
  const suggested = [...ranking, ...unranked]
    .filter(({ provider }) => !providers.includes(provider) && !NO_STAND_IN.includes(provider))
    .filter(({ provider }) => operations.stateOf(provider) === 'operational' && !operations.isImpaired(provider))
    .slice(0, SUGGESTIONS)
    .map(({ provider, reliability_score, rank }) => ({ provider, reliability_score, rank }));
  const { verdict, why } = judge(providers.length, impaired);
  const standIns = suggested.map(({ provider }) => provider).join(' or ') || 'another provider';
  const unread = providers.filter((provider) => operations.stateOf(provider) === 'unknown');
  return {
    verdict_kind: 'dependency_concentration',
    verdict,
    providers,
    unrecognized,
    provider_count: providers.length,
    single_point_of_failure: providers.length === 1,
    currently_impaired: impaired,
    weakest_link: weakest,
    diversification: { suggested },
    recommendation: verdict === 'RESILIENT' ? 'Keep the spread that you have.' : `Add ${standIns} as a fallback.`,
    why,
    not_measured: [
      ...(unread.length > 0 ? [`No status page could be read for ${unread.join(', ')}.`] : []),
      ...(unrecognized.length > 0 ? [`Not tracked, and not counted: ${unrecognized.join(', ')}.`] : []),
      'Clouds that providers share are not known.',
    ],
  };
}
