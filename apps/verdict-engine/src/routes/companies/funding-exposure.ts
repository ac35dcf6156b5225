import { ApiError, groupBy, round, type Findings, type ResponseOf } from '@fairfeed/contracts';
import { fundingCommitments, fundingExposure, type Commitment } from '@fairfeed/contracts/companies';
import { billable, bodies, defineHandler, sumOf, unique } from '../../answering';

type Exposure = ResponseOf<typeof fundingExposure>['circular_exposure'][number];

const FEWEST_COMMITMENTS = 3;

const amountOf = (commitments: readonly Commitment[]): number => sumOf(commitments, (each) => each.amount_usd_max);

/** Groups by a name in any letter case, the largest sum first. Each group goes by its first spelling. */
function largestFirst(
  commitments: readonly Commitment[],
  nameOf: (commitment: Commitment) => string,
): [string, Commitment[]][] {
  return [...groupBy(commitments, (each) => nameOf(each).toLowerCase()).values()]
    .sort((a, b) => amountOf(b) - amountOf(a))
    .map((group) => [nameOf(group[0] as Commitment), group]);
}

function exposureOf([investor, made]: [string, Commitment[]]): Exposure {
  const brand = made.find((each) => each.investor_silicon_brand)?.investor_silicon_brand ?? null;
  const circular = made.filter((each) => brand && each.silicon_dependency === brand);
  const ratio = circular.length / made.length;
  const loop = ratio >= 0.85 ? 'fully-circular' : ratio >= 0.25 ? 'partial-loop' : 'agnostic';
  return {
    investor,
    investor_silicon_brand: brand,
    total_commitments: made.length,
    total_amount_usd_max: amountOf(made),
    commitments_to_own_silicon: circular.length,
    circular_ratio_by_count: round(ratio, 3),
    circular_ratio_by_amount: round(amountOf(circular) / amountOf(made), 3),
    loop_classification: made.length < 2 ? 'insufficient-data' : loop,
  };
}

export function measureExposure(commitments: Commitment[]): Findings<typeof fundingExposure> {
  if (commitments.length < FEWEST_COMMITMENTS)
    throw new ApiError(
      'insufficient_data',
      `Exposure needs ${FEWEST_COMMITMENTS} curated commitments, and there are ${commitments.length}.`,
    );
  const total = amountOf(commitments);
  const investors = largestFirst(commitments, (each) => each.investor);
  const recipients = largestFirst(commitments, (each) => each.recipient).map(([recipient, received]) => ({
    recipient,
    inbound_commitments: received.length,
    inbound_amount_usd_max: amountOf(received),
    investors: investors.filter(([, made]) => made.some((each) => received.includes(each))).map(([name]) => name),
  }));
  const names = unique(investors.map(([name]) => name)).sort();
  const pairs = names.flatMap((investor_a, index) =>
    names.slice(index + 1).map((investor_b) => ({
      investor_a,
      investor_b,
      shared_recipients: recipients
        .filter((each) => each.investors.includes(investor_a) && each.investors.includes(investor_b))
        .map((each) => each.recipient),
    })),
  );
  return {
    total_commitments: commitments.length,
    total_amount_usd_max: total,
    silicon_concentration: largestFirst(commitments, (each) => each.silicon_dependency ?? 'unknown').map(
      ([silicon_dependency, tied]) => ({
        silicon_dependency,
        commitment_count: tied.length,
        total_amount_usd_max: amountOf(tied),
        share_of_total_pct: round((100 * amountOf(tied)) / total, 1),
      }),
    ),
    circular_exposure: investors.map(exposureOf),
    top_recipients: recipients,
    co_investor_pairs: pairs
      .filter((pair) => pair.shared_recipients.length > 0)
      .sort((a, b) => b.shared_recipients.length - a.shared_recipients.length),
    commitments,
  };
}

export const fundingExposureHandler = defineHandler(fundingExposure, {
  load: (_input, store) => store.all(fundingCommitments),
  decide: (_input, rows) => billable(measureExposure(bodies(rows))),
});
