import { round } from '@fairfeed/contracts';
import type { Preference, Reason } from '@fairfeed/contracts/choosing';
import type { Task } from '@fairfeed/contracts/models';
import type { Requirements } from '../../knowledge/choosing/requirements';
import type { RatedOption } from '../../knowledge/choosing/shelf';
import type { Entry } from '../../knowledge/choosing/sift';

export type Rated = Entry<RatedOption>;

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const SMALL = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

export const usd = (amount: number): string => `${(amount < 100 ? SMALL : WHOLE).format(amount)} USD`;

/** `quality 0.82 at 310 USD a month` */
export function figuresOf({ option: { rating }, bill }: Entry, task: Task): string {
  const grade = rating?.grades[task];
  const quality = grade ? `${grade.interval ? 'provisional ' : ''}quality ${round(grade.quality, 2)}` : 'no score';
  return `${quality} at ${usd(bill.monthlyUsd)} a month`;
}

/** The choice, against the rival that shows what decided. */
export function whyChosen(choice: Rated, bestFirst: readonly Rated[], prefer: Preference, task: Task): string {
  const lead = `${choice.option.deployment.id} gives ${figuresOf(choice, task)}`;
  if (bestFirst.length === 1) return `${lead}, and is the only deployment that qualifies.`;
  const ground = {
    balanced: 'the best value within 90% of the top quality',
    quality: 'the highest quality',
    cost: 'the lowest bill',
  }[prefer];
  const isOther = ({ option }: Rated): boolean => option.rating !== choice.option.rating;
  const rivals = [
    ['better', bestFirst.find((bid) => bid.merit >= choice.merit + 0.01 && isOther(bid))],
    ['cheaper', bestFirst.find((bid) => bid.cost < choice.cost && isOther(bid))],
  ] as const;
  const against = rivals.flatMap(([kind, rival]) =>
    rival ? `the ${kind} ${rival.option.deployment.model.id} gives ${figuresOf(rival, task)}` : [],
  );
  return `${lead}, ${ground} of the ${bestFirst.length} that qualify${against.length > 0 ? `; ${against.join(', and ')}` : ''}.`;
}

export function whyFallback(fallback: Rated, { option: chosen }: Rated, task: Task): string {
  const { rating, maker, deployment } = fallback.option;
  const model =
    rating === chosen.rating
      ? 'The same model'
      : maker === chosen.maker
        ? 'Another model of the same maker'
        : "Another maker's model";
  return `${model} at ${deployment.host === chosen.deployment.host ? 'the same' : 'another'} host, with ${figuresOf(fallback, task)}.`;
}

/** A requirement, as the buyer stated it. */
export function nameOf(reason: Reason, wanted: Requirements): string {
  const names: Partial<Record<Reason, string>> = {
    hosts: `hosts=${wanted.hosts?.join(',')}`,
    exclude_hosts: `exclude_hosts=${wanted.excludedHosts?.join(',')}`,
    region: wanted.region ? `region=${wanted.region}` : 'the rule against government regions',
    needs: `needs=${wanted.needs?.join(',')}`,
    context: `the context of ${WHOLE.format(wanted.context ?? 0)} tokens`,
    max_output: `output_tokens=${wanted.outputTokens}`,
    service_tier: `service_tier=${wanted.tier}`,
    open_weights: 'open_weights=true',
    min_quality: `min_quality=${wanted.minQuality}`,
    max_monthly_usd: `max_monthly_usd=${wanted.maxMonthlyUsd}`,
    preview: 'the rule against previews',
    retiring: 'the rule against retiring deployments',
    format: 'the need for a config',
  };
  return names[reason] ?? reason;
}

/** How a deployment misses, to follow its name: `costs 620 USD a month`. */
export function shortfallOf(
  { option, bill }: Pick<Entry, 'option'> & Partial<Entry>,
  reasons: readonly Reason[],
  wanted: Requirements,
): string {
  const { deployment, rating, notice } = option;
  const { context, max_output } = deployment.limits;
  const shortfalls: Record<Reason, string> = {
    other_host: 'is at a host that is weighed only when named',
    shut_down: 'is shut down',
    unreadable_notice: 'has a notice that could not be read',
    unconfirmed_price: 'has no confirmed price',
    no_quality: 'has quality 0',
    hosts: 'is at another host',
    exclude_hosts: 'is at an excluded host',
    region: wanted.region ? `is not listed in ${wanted.region}` : 'is in a government region',
    needs: `is not confirmed to have ${wanted.needs?.filter((need) => !option.features.includes(need)).join(' or ')}`,
    context: context ? `takes ${WHOLE.format(context)} tokens` : 'has no known context',
    max_output: max_output ? `writes at most ${WHOLE.format(max_output)} tokens` : 'has no known output limit',
    service_tier: `has no ${wanted.tier} rate`,
    open_weights: 'is not known to have open weights',
    min_quality: `has quality ${round(rating?.quality[wanted.task] ?? 0, 3)}`,
    preview: 'is a preview (allow_preview=true admits it)',
    retiring: `is retiring at ${notice?.host}${notice?.sunset_on ? ` on ${notice.sunset_on}` : ''} (allow_preview=true admits it)`,
    format: 'is at a host for which no config is written',
    max_monthly_usd: `costs ${usd(bill?.monthlyUsd ?? 0)} a month`,
  };
  return reasons.map((reason) => shortfalls[reason]).join(' and ');
}
