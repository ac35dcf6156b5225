import { LEGISLATION, notifiedBodies, type Designation } from '@fairfeed/contracts/government';
import { z } from 'zod';
import { defineSource, SourceError, type Collecting } from '../../collecting';

const SEARCH = 'https://webgate.ec.europa.eu/es/search-api/rest/search';
const KEY = 'NANDO_API_KEY';
const PAGE_SIZE = 100;
/** The backend gives nothing past 10,000 hits. */
const MAX_PAGES = 100;
/** So many bodies are not all delisted on one day: an empty answer then means that the backend has changed. */
const TOO_MANY_TO_VANISH = 3;
const BOUNDARY = 'part-boundary';

const Page = z.object({ totalResults: z.int(), results: z.array(z.unknown()) });

const first = z.tuple([z.string()], z.string()).transform(([value]) => value);
const Metadata = z
  .object({
    notificationId: first,
    notificationLegislationId: first,
    notificationStatusId: first,
    notificationIfLatestVersion: first,
    organizationRefeCd: first,
    organizationName: first,
    displayTypeAndNumber: first.optional(),
    countryName: first.optional(),
  })
  .catchall(z.unknown());
const Row = z.object({ metadata: Metadata }).transform(({ metadata }) => metadata);
type Row = z.output<typeof Row>;

/** What a notification covers is spread over `notification…Keyword` fields, which differ by legislation. */
function scopeOf(row: Row): string[] {
  const fields = Object.entries(row).filter(([name]) => /^notification(?!Legislation).*Keyword$/.test(name));
  return fields.flatMap(([, values]) => z.array(z.string().trim()).catch([]).parse(values));
}

/** One designation for each body and law. Its newest notification speaks for it, and its scope is that of them all. */
function toDesignations(rows: readonly Row[]): Designation[] {
  const current = rows.filter(
    (row) => row.notificationIfLatestVersion === 'Y' && Object.hasOwn(LEGISLATION, row.notificationLegislationId),
  );
  const designations = new Map<string, Designation>();
  for (const row of current.sort((a, b) => Number(a.notificationId) - Number(b.notificationId))) {
    const key = `${row.notificationLegislationId} ${row.organizationRefeCd}`;
    designations.set(key, {
      legislation_id: row.notificationLegislationId as Designation['legislation_id'],
      organisation: row.organizationRefeCd,
      notification_id: row.notificationId,
      body: row.organizationName,
      body_display: row.displayTypeAndNumber ?? null,
      country: row.countryName ?? null,
      status_id: row.notificationStatusId,
      scope: [...new Set([...(designations.get(key)?.scope ?? []), ...scopeOf(row)])].sort(),
    });
  }
  return [...designations.values()];
}

function jsonParts(parts: Record<string, unknown>): string {
  const encoded = Object.entries(parts).map(
    ([name, value]) =>
      `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"; filename="blob"\r\nContent-Type: application/json\r\n\r\n${JSON.stringify(value)}\r\n`,
  );
  return `${encoded.join('')}--${BOUNDARY}--\r\n`;
}

function readPage({ http }: Collecting, url: string): Promise<z.infer<typeof Page>> {
  const must = [
    { terms: { csType: ['nando_notification'] } },
    { terms: { notificationLegislationId: Object.keys(LEGISLATION) } },
  ];
  const body = jsonParts({ query: { bool: { must } }, sort: [{ field: 'es_SortDate', order: 'DESC' }] });
  return http.json(url, Page, {
    method: 'POST',
    headers: { 'content-type': `multipart/form-data; boundary=${BOUNDARY}` },
    body,
  });
}

/** All results or none, because a missing page would read as delistings. */
async function readRegister(run: Collecting): Promise<unknown[]> {
  const urlOf = (page: number): string =>
    `${SEARCH}?${new URLSearchParams({ apiKey: run.setting(KEY) ?? '', text: '*', pageSize: String(PAGE_SIZE), pageNumber: String(page) }).toString()}`;
  const urls = await run.http.listing(SEARCH, [urlOf(1)]);
  const pages = await Promise.all(urls.map((url) => readPage(run, url)));
  const rows = pages.flatMap(({ results }) => results);
  const total = urls.includes(urlOf(1)) ? (pages[0]?.totalResults ?? 0) : 0;
  for (let page = 2; rows.length < total; page++) {
    const { results } = page > MAX_PAGES ? { results: [] } : await readPage(run, urlOf(page));
    if (!results.length)
      throw new SourceError('malformed', `The register ended early, after ${rows.length} notifications.`);
    rows.push(...results);
  }
  return rows;
}

export const euNando = defineSource({
  id: 'eu-nando',
  attribution: {
    source: 'European Commission, NANDO register of notified bodies',
    source_url: 'https://webgate.ec.europa.eu/single-market-compliance-space/',
    license: 'unknown',
    redistribution: 'unknown',
  },
  schedule: '0 18 * * *',
  datasets: [notifiedBodies],
  urls: [SEARCH],
  requires: [KEY],
  requestGapMs: 1000,
  provenOnRealAnswer: true,
  async collect(run) {
    // A dropped row would read as a delisting too.
    const designations = toDesignations(z.array(Row).parse(await readRegister(run)));
    if (!designations.length && (await run.stored(notifiedBodies)).length >= TOO_MANY_TO_VANISH)
      throw new SourceError('shrunken', 'The register now lists no body at all.');
    await run.snapshot(notifiedBodies, designations);
  },
});
