import { addDays, dayOf } from '@fairfeed/contracts';
import { agentUsage, AgentUsage } from '@fairfeed/contracts/agents';
import { z } from 'zod';
import { defineSource } from '../../collecting';

/** The sandbox's ledger starts empty, so its samples bring invented rows of the same view. */
const SAMPLE_USAGE = 'https://sample-ledger.example/account_usage';

// An account's id is random and never shown, so its hash leads back to no wallet or token.
const USAGE_BY_WINDOW = `
  WITH usage AS (
    SELECT 'agent-' || left(encode(sha256(uuid_send(account_id)), 'hex'), 16) AS pseudonym, hour, calls, rejected_calls, credits
    FROM ledger.account_usage
    UNION ALL
    SELECT * FROM jsonb_to_recordset($2) AS sample (pseudonym text, hour timestamptz, calls int, rejected_calls int, credits int))
  SELECT pseudonym, w.name AS window, min(min(hour)) OVER (PARTITION BY pseudonym) AS first_seen, max(hour) AS last_active,
    sum(calls)::float8 AS calls, sum(rejected_calls)::float8 AS rejected, sum(credits)::float8 AS credits,
    array_agg(DISTINCT to_char(hour AT TIME ZONE 'UTC', 'YYYY-MM-DD')) AS days
  FROM usage JOIN (VALUES ('all', NULL), ('24h', 24), ('7d', 168), ('30d', 720)) AS w (name, hours)
    ON w.hours IS NULL OR hour > $1::timestamptz - make_interval(hours => w.hours)
  GROUP BY pseudonym, w.name`;

const Totals = z.object({
  pseudonym: z.string(),
  window: AgentUsage.shape.window,
  first_seen: z.date(),
  last_active: z.date(),
  calls: z.number().positive(),
  rejected: z.number(),
  credits: z.number(),
  days: z.array(z.string()),
});

/** Consecutive active days up to today. Today is not over, so a streak that reached yesterday still stands. */
function streakOf(days: ReadonlySet<string>, today: string): number {
  const last = days.has(today) ? today : addDays(today, -1);
  let length = 0;
  while (days.has(addDays(last, -length))) length++;
  return length;
}

export const ledgerUsage = defineSource({
  id: 'agent-usage',
  attribution: {
    source: "This service's ledger",
    source_url: null,
    license: 'Counted by the operator',
    redistribution: 'commercial-permitted',
  },
  schedule: '*/10 * * * *',
  datasets: [agentUsage],
  urls: [],
  provenOnRealAnswer: true,
  async collect({ http, query, now, snapshot }) {
    const [sample] = await http.listing(SAMPLE_USAGE, []);
    const samples = sample ? await http.text(sample) : '[]';
    const totals = z.array(Totals).parse(await query(USAGE_BY_WINDOW, [now, samples]));
    const records = totals.map(({ calls, rejected, credits, days, ...account }): AgentUsage => ({
      ...account,
      // Hours would help to match a pseudonym with a payment on the chain.
      first_seen: dayOf(account.first_seen),
      last_active: dayOf(account.last_active),
      metrics: {
        total_calls: calls,
        successful_calls: calls - rejected,
        reliability_pct: Math.round((1000 * (calls - rejected)) / calls) / 10,
        total_credits_spent: credits,
        active_days: days.length,
        current_streak_days: streakOf(new Set(days), dayOf(now)),
      },
    }));
    await snapshot(agentUsage, records, { mayShrink: true });
  },
});
