import { daysAgo, groupBy, percentChange, round, type Findings } from '@fairfeed/contracts';
import {
  indexSummary,
  settledHours,
  SETTLEMENT_WINDOW_DAYS,
  settlementPreview,
  settlementVerdict,
} from '@fairfeed/contracts/settlements';
import type { Store } from '@fairfeed/datastore';
import { billable, defineHandler, sumOf } from '../../answering';
import { countOf, loadAmounts, totalsOf, volumeOf, type Amount } from './amounts';
import { earliestOf, loadCoverage } from './coverage';

const RANKED = 25;
const MOVE_PCT = 25;

type Judged = Pick<Findings<typeof settlementVerdict>, 'verdict' | 'ecosystem' | 'ranking'>;

interface Windows {
  current: readonly Amount[];
  prior: readonly Amount[];
  /** The publishers that were indexed throughout both. Tracking another must not look like growth. */
  comparable: ReadonlySet<string>;
}

function momentumOf(changePct: number | null, count: number): Judged['verdict']['momentum'] {
  if (changePct === null || count === 0) return 'nascent';
  return changePct >= MOVE_PCT ? 'expanding' : changePct <= -MOVE_PCT ? 'contracting' : 'steady';
}

function concentrationOf(hhi: number | null): Judged['verdict']['concentration'] {
  if (hhi === null) return null;
  return hhi > 2500 ? 'concentrated' : hhi < 1500 ? 'diversified' : 'moderate';
}

export function judgeSettlements({ current, prior, comparable }: Windows): Judged {
  const total = Number(volumeOf(current));
  const domains = [...groupBy(current, ({ domain }) => domain)]
    .map(([domain, amounts]) => ({ domain, ...totalsOf(amounts), share: (100 * Number(volumeOf(amounts))) / total }))
    .sort((a, b) => b.share - a.share || a.domain.localeCompare(b.domain));
  const ranking = domains
    .slice(0, RANKED)
    .map((row, index) => ({ ...row, rank: index + 1, share_pct: round(row.share, 2) }));
  const hhi = ranking.length ? Math.round(sumOf(ranking, ({ share }) => share ** 2)) : null;

  const isComparable = ({ domain }: Amount): boolean => comparable.has(domain);
  const [was, is] = [prior.filter(isComparable), current.filter(isComparable)];
  const volume_change_pct = percentChange(Number(volumeOf(was)), Number(volumeOf(is)));
  return {
    verdict: {
      momentum: momentumOf(volume_change_pct, countOf(current)),
      concentration: concentrationOf(hhi),
      leading_publisher: ranking[0]?.domain ?? null,
    },
    ecosystem: {
      ...totalsOf(current),
      unique_publishers: domains.length,
      volume_change_pct,
      count_change_pct: percentChange(countOf(was), countOf(is)),
      prior_window_empty: was.length === 0,
      top_publisher_share_pct: ranking[0]?.share_pct ?? null,
      hhi,
    },
    ranking,
  };
}

async function loadWindows(store: Store, days: number, now: Date) {
  const [start, priorStart] = [daysAgo(now, days), daysAgo(now, 2 * days)];
  const [current, prior, coverage] = await Promise.all([
    loadAmounts(store, { from: start }),
    loadAmounts(store, { from: priorStart, until: start }),
    loadCoverage(store),
  ]);
  const comparable = new Set([...coverage].flatMap(([domain, since]) => (new Date(since) <= priorStart ? domain : [])));
  return { current, prior, comparable, indexed_since: earliestOf(coverage) };
}

export const settlementVerdictHandler = defineHandler(settlementVerdict, {
  load: ({ window }, store, now) => loadWindows(store, SETTLEMENT_WINDOW_DAYS[window], now),
  decide({ window }, facts) {
    const { indexed_since } = facts;
    const body = { ...judgeSettlements(facts), window_label: window, indexed_since };
    return billable(body, {
      restsOn: [{ dataset: settledHours, since: indexed_since }],
      found: countOf(facts.current),
    });
  },
});

export const settlementPreviewHandler = defineHandler(settlementPreview, {
  load: (_input, store, now) => loadWindows(store, SETTLEMENT_WINDOW_DAYS['7d'], now),
  decide: (_input, facts) => billable({ verdict: judgeSettlements(facts).verdict, window_label: '7d' }),
});

export const indexSummaryHandler = defineHandler(indexSummary, settlementVerdictHandler);
