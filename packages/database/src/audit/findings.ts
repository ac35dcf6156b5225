import type { Queryable } from '../client';
import type { Check } from './checks';

const EXAMPLES = 10;

/** The transfers to our wallet that have bought nothing, as a FROM clause. */
export const UNCLAIMED = `ledger.arrival a
  WHERE NOT EXISTS (SELECT FROM ledger.transfer_claim c WHERE (c.chain_id, c.payer, c.key) = (a.chain_id, a.payer, a.key))`;

export interface Finding {
  check: string;
  rule: string;
  breaches: number;
  examples: string[];
}

export async function findBreaches(client: Queryable, checks: readonly Check[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { name, rule, breaches } of checks) {
    const { rows } = await client.query<{ breach: string; total: number }>(
      `SELECT breach, count(*) OVER ()::float8 AS total FROM (${breaches}) b (breach) LIMIT ${EXAMPLES}`,
    );
    findings.push({ check: name, rule, breaches: rows[0]?.total ?? 0, examples: rows.map(({ breach }) => breach) });
  }
  return findings;
}
