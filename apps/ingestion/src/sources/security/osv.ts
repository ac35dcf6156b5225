import { basename } from 'node:path';
import { DAY_MS } from '@fairfeed/contracts';
import { ECOSYSTEMS, type Ecosystem } from '@fairfeed/contracts/packages';
import { ADVISORIES, type AdvisoryRecord } from '@fairfeed/contracts/security';
import { z } from 'zod';
import { defineSource, describeZodError, SourceError, type Collecting, type Source } from '../../collecting';
import { zipMembers } from '../../collecting/upstream/zip';
import { OsvRecord, packagesNamedBy, toAdvisory } from './osv-record';

const MAX_EXPORT_BYTES = 2 * 1024 ** 3;
const MAX_RECORD_BYTES = 16 * 1024 ** 2;
/** An unreadable record is a flaw that no verdict can weigh, so very few are tolerated. */
const MAX_DROPPED_SHARE = 0.005;
/** A record can be exported after others that were modified later, so each poll looks this far behind the newest. */
const OVERLAP_MS = DAY_MS;
/** The list is newest first, and whole it is about 10 MB. This much of it holds some 5,000 lines. */
const LIST_HEAD_BYTES = 256 * 1024;

/** The newest modification that is held with all before it, and the records that were read singly since the last export. */
const Cursor = z.object({ newest: z.string().default(''), singly: z.array(z.string()).default([]) }).prefault({});

const folderOf = (ecosystem: Ecosystem): string => `https://storage.googleapis.com/osv-vulnerabilities/${ecosystem}/`;

function jsonIn(bytes: Buffer | null): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes ?? undefined));
  } catch {
    return undefined;
  }
}

/** A file is named after its record, so even one that is no JSON keeps its last good version. */
function readRecord(
  run: Collecting,
  ecosystem: Ecosystem,
  id: string,
  bytes: Buffer | null,
): { advisory: AdvisoryRecord | null; withdrawn: string | null } | undefined {
  const json = jsonIn(bytes);
  const { data: record, error } = OsvRecord.safeParse(json);
  const advisory = record ? toAdvisory(ecosystem, record) : null;
  // A record is in an ecosystem's export because it names a package there. Only a withdrawn one may have lost them.
  if (advisory || record?.withdrawn) return { advisory, withdrawn: record?.withdrawn ?? null };
  run.unreadable(json, `${id}, ${error ? describeZodError(error) : `affected: no ${ecosystem} package`}`, {
    dataset: ADVISORIES[ecosystem],
    key: () => id,
    subjects: (row) => packagesNamedBy(ecosystem, row),
  });
  return undefined;
}

/** The export can be older than the records that were read singly. It never takes those back. */
async function* readExport(run: Collecting, ecosystem: Ecosystem, path: string): AsyncIterable<AdvisoryRecord> {
  const { singly } = Cursor.parse(run.cursor.value);
  const recent = new Map(
    (await run.stored(ADVISORIES[ecosystem], { keys: singly })).map(({ key, body }) => [key, body]),
  );
  let [total, bad, newest] = [0, 0, ''];
  for await (const { name, bytes } of zipMembers(path, MAX_RECORD_BYTES)) {
    if (!name.endsWith('.json')) continue;
    total++;
    const read = readRecord(run, ecosystem, basename(name, '.json'), bytes);
    if (!read) bad++;
    const advisory = read?.advisory;
    if (!advisory || (recent.get(advisory.id)?.modified ?? '') > advisory.modified) continue;
    recent.delete(advisory.id);
    if (advisory.modified > newest && new Date(advisory.modified) <= run.now) newest = advisory.modified;
    yield advisory;
  }
  if (bad === total || bad > Math.max(1, total * MAX_DROPPED_SHARE))
    throw new SourceError('malformed', `${bad} of the export's ${total} records are unreadable.`);
  const ahead = [...recent.values()].filter(({ modified }) => Date.parse(modified) > Date.parse(newest) - OVERLAP_MS);
  yield* ahead;
  run.cursor.value = { newest, singly: ahead.map(({ id }) => id) };
}

const Line = z.tuple([z.coerce.date().transform((time) => time.toISOString()), z.string().regex(/^[\w.:-]+$/)]);

/** The ids modified after a time, newest first. */
async function listModified(
  { http, keepValid }: Collecting,
  ecosystem: Ecosystem,
  after: string,
): Promise<{ id: string; modified: string }[]> {
  const url = `${folderOf(ecosystem)}modified_id.csv`;
  const read = async (
    headers?: Record<string, string>,
  ): Promise<{ lines: z.infer<typeof Line>[]; isWhole: boolean }> => {
    const { status, body } = await http.get(url, { headers, maxBytes: 128 * 1024 ** 2 });
    const isWhole = status !== 206 || body.length < LIST_HEAD_BYTES;
    const rows = new TextDecoder()
      .decode(body)
      .split('\n')
      .slice(0, isWhole ? undefined : -1);
    return {
      lines: keepValid(
        Line,
        rows.flatMap((row) => (row.trim() ? [row.trim().split(',')] : [])),
      ),
      isWhole,
    };
  };
  const head = await read({ range: `bytes=0-${LIST_HEAD_BYTES - 1}`, 'accept-encoding': 'identity' });
  const { lines } = head.isWhole || head.lines.some(([modified]) => modified <= after) ? head : await read();
  if (!lines.length) throw new SourceError('malformed', `${url} is empty.`);
  return lines.flatMap(([modified, id]) => (modified > after ? { id, modified } : []));
}

async function readIncrement(run: Collecting, ecosystem: Ecosystem): Promise<void> {
  const dataset = ADVISORIES[ecosystem];
  const cursor = Cursor.parse(run.cursor.value);
  const listed = await listModified(
    run,
    ecosystem,
    new Date((Date.parse(cursor.newest) || run.now.getTime()) - OVERLAP_MS).toISOString(),
  );
  const held = new Map(
    (await run.stored(dataset, { keys: listed.map(({ id }) => id) })).map(({ key, body }) => [key, body]),
  );
  const due = listed.filter(({ id, modified }) => modified > (held.get(id)?.modified ?? ''));
  const fresh: AdvisoryRecord[] = [];
  let isWhole = true;
  // Malware first, in case there is more than one run can read.
  for (const { id, modified } of due.sort(
    (a, b) => Number(b.id.startsWith('MAL-')) - Number(a.id.startsWith('MAL-')),
  )) {
    const answer = await run.part(id, () =>
      run.http.get(`${folderOf(ecosystem)}${encodeURIComponent(id)}.json`, { maxBytes: MAX_RECORD_BYTES }),
    );
    const read = answer && readRecord(run, ecosystem, id, answer.body);
    const before = held.get(id);
    if (read?.advisory) fresh.push(read.advisory);
    else if (read && before) fresh.push({ ...before, modified, withdrawn: read.withdrawn });
    isWhole &&= Boolean(answer);
  }
  await run.append(dataset, fresh);
  const newest = listed.find(({ modified }) => new Date(modified) <= run.now)?.modified ?? '';
  run.cursor.value = {
    newest: isWhole && newest > cursor.newest ? newest : cursor.newest,
    singly: [...new Set([...cursor.singly, ...fresh.map(({ id }) => id)])],
  };
}

function osvExport(ecosystem: Ecosystem): Source {
  const url = `${folderOf(ecosystem)}all.zip`;
  return defineSource({
    id: `osv-${ecosystem.toLowerCase()}`,
    attribution: {
      source: 'OSV',
      source_url: 'https://osv.dev',
      license: 'CC-BY-4.0; malware reports Apache-2.0',
      redistribution: 'commercial-permitted',
    },
    schedule: '25 2 * * *',
    datasets: [ADVISORIES[ecosystem]],
    urls: [url],
    conditional: true,
    urgent: true,
    requestGapMs: 20,
    timeoutMs: 3_000_000,
    provenOnRealAnswer: true,
    collect: (run) =>
      run.http.withFile(url, { maxBytes: MAX_EXPORT_BYTES, timeoutMs: 900_000 }, (path) =>
        run.snapshot(ADVISORIES[ecosystem], readExport(run, ecosystem, path)),
      ),
    incremental: { schedule: '*/10 * * * *', collect: (run) => readIncrement(run, ecosystem) },
  });
}

export const osvExports = ECOSYSTEMS.map(osvExport);
