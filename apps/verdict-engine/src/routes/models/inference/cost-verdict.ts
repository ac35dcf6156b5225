import { invalidRequest, round, type Findings, type InputOf } from '@fairfeed/contracts';
import type { inferenceCostVerdict, InferenceOffer } from '@fairfeed/contracts/models';
import { isBareName, parseDeploymentId } from '@fairfeed/model-identity';
import Big from 'big.js';
import type { Matrix } from './matrix';

type Input = InputOf<typeof inferenceCostVerdict>;
type Verdict = Findings<typeof inferenceCostVerdict>;
type HostCost = Verdict['cheapest'];

const costOf = (tokens: number, usdPerMillion: number): Big => new Big(tokens).times(usdPerMillion).div(1e6);
const usd = (amount: Big): number => amount.round(4).toNumber();

function workloadOf({ monthly_tokens, input_tokens, output_tokens }: Input): Verdict['assumptions'] {
  if (input_tokens !== undefined && output_tokens !== undefined) return { input_tokens, output_tokens, split: 'exact' };
  if (input_tokens !== undefined || output_tokens !== undefined) {
    const parameter = input_tokens === undefined ? 'input_tokens' : 'output_tokens';
    throw invalidRequest({ parameter, message: 'Give input_tokens and output_tokens together.' });
  }
  if (!monthly_tokens) {
    throw invalidRequest({
      parameter: 'monthly_tokens',
      message: 'Give 1 or more, or input_tokens and output_tokens.',
    });
  }
  return { input_tokens: monthly_tokens / 2, output_tokens: monthly_tokens / 2, split: '50/50' };
}

function rankByCost(offers: readonly InferenceOffer[], workload: Verdict['assumptions']): HostCost[] {
  return offers
    .map((offer) => ({
      offer,
      cost: costOf(workload.input_tokens, offer.inputPrice).plus(costOf(workload.output_tokens, offer.outputPrice)),
    }))
    .sort((a, b) => a.cost.cmp(b.cost) || (b.offer.outputTPS ?? 0) - (a.offer.outputTPS ?? 0))
    .map(({ offer, cost }) => ({
      provider: offer.provider,
      monthly_cost_usd: usd(cost),
      output_tps: offer.outputTPS,
      input_per_1m: offer.inputPrice,
      output_per_1m: offer.outputPrice,
      note: offer.note,
      source: offer.source,
    }));
}

function advise(cheapest: HostCost, current: HostCost | null, saved: number | null): string {
  if (!current) return `Use ${cheapest.provider}, at ${cheapest.monthly_cost_usd} USD a month.`;
  if (!saved || saved < 0) return `Stay with ${current.provider}: no listed host is cheaper.`;
  return `Move from ${current.provider} to ${cheapest.provider} to save ${saved} USD a month.`;
}

export function decideInferenceCost(input: Input, matrix: Matrix): Verdict {
  const workload = workloadOf(input);
  const row = matrix.require(input.model, input, 'model_not_in_matrix');
  const ranked = rankByCost(row.offers, workload);
  const cheapest = ranked[0] as HostCost;

  // The buyer's own host counts even if it is a reseller, or its price is unconfirmed.
  const spelled = parseDeploymentId(input.model, { host: input.current_provider });
  const currentHost = input.current_provider || !isBareName(spelled) ? spelled.host : null;
  const { offers, unconfirmed_offers } = matrix.require(input.model, { resellers: true }, 'model_not_in_matrix');
  const everyHost = rankByCost([...offers, ...unconfirmed_offers], workload);
  const current = everyHost.find(({ provider }) => provider === currentHost) ?? null;
  const saved = current && Math.max(0, usd(new Big(current.monthly_cost_usd).minus(cheapest.monthly_cost_usd)));
  const timed = ranked.filter(({ output_tps }) => output_tps !== null);

  return {
    verdict_kind: 'inference_cost',
    model: row.modelId,
    cheapest,
    current,
    savings: {
      vs_current_usd: saved,
      vs_current_pct: current && round(saved ? (100 * saved) / current.monthly_cost_usd : 0, 2),
    },
    ranked,
    unconfirmed: rankByCost(unconfirmed_offers, workload),
    fastest: timed.sort((a, b) => (b.output_tps ?? 0) - (a.output_tps ?? 0))[0] ?? null,
    assumptions: workload,
    recommendation: advise(cheapest, current, saved),
    why:
      `Of ${ranked.length} paid offers for ${row.modelName}, ${cheapest.provider}'s costs least for this workload, at ` +
      `${cheapest.input_per_1m} USD per million input tokens and ${cheapest.output_per_1m} per million output tokens.`,
    not_measured: [
      ...(currentHost && !current ? [`No price is known at "${currentHost}", so there is no saving to state.`] : []),
      ...(timed.length < ranked.length ? [`Throughput is known for ${timed.length} of ${ranked.length} hosts.`] : []),
      'Caching, batch discounts, rate limits and quantisation are not compared.',
    ],
  };
}
