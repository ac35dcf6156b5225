import type { Dataset } from '@fairfeed/contracts';
import { datasets } from '@fairfeed/contracts/catalog';
import { modelAliases, modelDeprecations, modelPrices, rateCards } from '@fairfeed/contracts/models';
import { packageCohort } from '@fairfeed/contracts/packages';
import { providerIncidents, providerStatus } from '@fairfeed/contracts/providers';
import { ADVISORIES, cveFacts, idTag, kevEntries, type AdvisoryRecord } from '@fairfeed/contracts/security';
import type { Database, Queryable } from '@fairfeed/database';
import {
  findChanges,
  findRecords,
  LAST_CAPTURE_SQL,
  lastCaptureNumber,
  lastLiveChange,
  readSourceHeads,
} from '@fairfeed/datastore';
import { modelName, packageName, providerName, type Kind } from './stack-names';

/** Past this many changes at once, it is cheaper to check every stack of the kind. */
const MOST_CHANGES = 5000;
/** A CVE's id stands for the packages whose advisories name it. */
const CVE = 'CVE-';

interface Bearing {
  dataset: Dataset;
  kind: Kind;
  namesIn(body: unknown): string[];
}

function bearing<Body>(dataset: Dataset<Body>, kind: Kind, namesIn: (body: Body) => string[] = () => [kind]): Bearing {
  return { dataset, kind, namesIn } as Bearing;
}

const affectedBy = ({ affected }: AdvisoryRecord): string[] => affected.map(({ name }) => packageName(name));

const BEARINGS = [
  ...Object.values(ADVISORIES).map((dataset) => bearing(dataset, 'package', affectedBy)),
  bearing(kevEntries, 'package', ({ cveID, product }) => [cveID, packageName(product)]),
  bearing(cveFacts, 'package', ({ cve_id }) => [cve_id]),
  bearing(packageCohort, 'package'),
  bearing(modelPrices, 'model', ({ lineage, model }) => [`model ${lineage}`, modelName(model)]),
  bearing(rateCards, 'model', ({ lineage, model }) => [`model ${lineage}`, modelName(model)]),
  bearing(modelDeprecations, 'model', ({ model }) => [modelName(model)]),
  bearing(modelAliases, 'model'),
  bearing(providerStatus, 'provider', ({ provider }) => [providerName(provider)]),
  bearing(providerIncidents, 'provider', ({ provider }) => [providerName(provider)]),
];

async function packagesOfCves(db: Queryable, cveIds: string[]): Promise<string[]> {
  const names: string[] = [];
  for (const dataset of cveIds.length ? Object.values(ADVISORIES) : [])
    for (const { body } of await findRecords(db, dataset, { tags: cveIds.map(idTag) })) names.push(...affectedBy(body));
  return names;
}

async function namesTouched(
  db: Queryable,
  source: string,
  bearings: Bearing[],
  after: number,
  upTo: number,
): Promise<string[]> {
  const filter = { sources: [source], after: { capture: after }, upToCapture: upTo, limit: MOST_CHANGES };
  const changes = await findChanges(
    db,
    bearings.map(({ dataset }) => dataset),
    filter,
  );
  // A first capture, or a row that cannot be read, changes verdicts but is listed as no change in any dataset.
  const isUnlisted = !changes.length && !(await findChanges(db, datasets, { ...filter, limit: 1 })).length;
  if (isUnlisted || changes.length === MOST_CHANGES) return bearings.map(({ kind }) => kind);
  const names = changes.flatMap(({ dataset, before, after: now }) => {
    const { namesIn } = bearings.find((each) => each.dataset.name === dataset) as Bearing;
    return [before, now].flatMap((body) => (body ? namesIn(body) : []));
  });
  return [
    ...new Set([
      ...names,
      ...(await packagesOfCves(
        db,
        names.filter((name) => name.startsWith(CVE)),
      )),
    ]),
  ];
}

/** Notes which names of which stacks the new captures have touched. The notes and the cursor commit together. */
export function touchStacks(database: Database): Promise<void> {
  return database.transaction(async (db) => {
    const { rows } = await db.query<{ capture: string }>(
      `SELECT capture FROM watch.stack_cursor WHERE capture < ${LAST_CAPTURE_SQL} FOR UPDATE SKIP LOCKED`,
    );
    if (!rows[0]) return;
    // A replica that freezes here must not hold the cursor for good.
    await db.query(`SET LOCAL idle_in_transaction_session_timeout = '30s'`);
    const [after, upTo] = [Number(rows[0].capture), await lastCaptureNumber(db)];
    const { rowCount: isAnyIndexed } = await db.query('SELECT FROM watch.stack_name LIMIT 1');
    for (const { id, datasets: fed, lastChange } of isAnyIndexed ? await readSourceHeads(db) : []) {
      const bearings = BEARINGS.filter(({ dataset }) => fed.includes(dataset.name));
      if (lastChange <= after || !bearings.length) continue;
      await db.query(
        `INSERT INTO watch.stack_touch AS touch (watch_id, capture, names, is_live)
         SELECT w.id, $2, touched.names, $3
         FROM (SELECT watch_id, array_agg(name) AS names FROM watch.stack_name WHERE name = ANY ($1) GROUP BY 1) touched
         JOIN watch.watch w ON w.id = touched.watch_id AND w.status = 'active' FOR KEY SHARE OF w
         ON CONFLICT (watch_id, capture) DO UPDATE SET names = touch.names || excluded.names, is_live = touch.is_live OR excluded.is_live`,
        [await namesTouched(db, id, bearings, after, upTo), upTo, (await lastLiveChange(db, [id])) > after],
      );
    }
    await db.query('UPDATE watch.stack_cursor SET capture = $1', [upTo]);
  });
}
