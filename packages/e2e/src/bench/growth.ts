// Each question again, with ten times the deployments, advisories and past calls.
import { modelPrices, rateCards } from '@fairfeed/contracts/models';
import { ADVISORIES } from '@fairfeed/contracts/security';
import type { BenchFleet } from './bench-fleet';
import { alternate, CONNECTIONS, middleOf, rounded, type Figures, type Rounds } from './figures';
import { byQuestion, QUESTIONS, requireCharged } from './questions';

const ROUNDS = 3;
const DEPLOYMENTS = [modelPrices.name, rateCards.name];
const FLAWS = Object.values(ADVISORIES).map(({ name }) => name);

/** Nine copies of each row, for invented models at the same hosts and for invented packages. */
const COPY_RECORDS = `
  INSERT INTO data.record (dataset, source, partition, key, valid_from, opened_by, baseline, hash, body, tags, at, version)
  SELECT dataset, source, partition, key || suffix, valid_from, opened_by, true, hash,
    CASE WHEN body ? 'lineage' THEN body || jsonb_build_object('model', (body ->> 'model') || suffix, 'lineage', (body ->> 'lineage') || suffix)
      ELSE body END,
    ARRAY(SELECT tag || suffix FROM unnest(tags) tag), at, version
  FROM data.record, (SELECT '-invented' || chr(96 + n) AS suffix FROM generate_series(1, 9) n) copies
  WHERE dataset = ANY ($1) AND valid_to IS NULL`;

export async function compareWithTenTimes(small: BenchFleet, large: BenchFleet, { seconds }: Rounds): Promise<Figures> {
  const busy = { seconds: seconds / 2, connections: CONNECTIONS };
  await large.fleet.query(COPY_RECORDS, [[...DEPLOYMENTS, ...FLAWS]]);
  await large.fleet.query('ANALYZE data.record');
  await large.fleet.kill('verdict-engine');
  await large.fleet.healthy();
  await small.addPastCalls(20_000);
  // Ten times what the small fleet can have by the end, at its warm rate on the quickest question.
  await small.drive(QUESTIONS.paid, busy);
  const { perSecond } = await small.drive(QUESTIONS.paid, busy);
  const runs = (ROUNDS + 1) * Object.keys(QUESTIONS).length;
  await large.addPastCalls(10 * Math.round(20_000 + runs * busy.seconds * perSecond));
  await large.warmUp(Object.values(QUESTIONS));
  await Promise.all([requireCharged(small), requireCharged(large)]);

  const results = await alternate(
    ROUNDS,
    byQuestion((question) => async () => {
      const before = await small.drive(QUESTIONS[question], busy);
      return (await large.drive(QUESTIONS[question], busy)).perSecond / before.perSecond;
    }),
  );
  await large.checkBooks();
  const kept = byQuestion((question) => middleOf(results)((round) => round[question]));
  const timesAsMany = async (rows: string): Promise<number> =>
    rounded((await large.count(rows)) / (await small.count(rows)));
  const current = (datasets: string[]): string =>
    `data.record WHERE valid_to IS NULL AND dataset = ANY ('{${datasets.join()}}')`;
  return {
    growth_ratio: Math.min(...Object.values(kept)),
    growth_by_question: kept,
    grown_by: {
      deployments: await timesAsMany(current(DEPLOYMENTS)),
      advisories: await timesAsMany(current(FLAWS)),
      calls: await timesAsMany('ledger.call'),
    },
    grown_rss_mb: large.memory('VmHWM'),
  };
}
