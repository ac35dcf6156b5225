import { ECOSYSTEMS, type Ecosystem } from '@fairfeed/contracts/packages';
import { ADVISORIES, type AdvisoryRecord } from '@fairfeed/contracts/security';
import { defineSource, SourceError, type Collecting, type Source } from '../../collecting';
import { zipMembers } from '../../collecting/upstream/zip';
import { OsvRecord, toAdvisory } from './osv-record';

const MAX_EXPORT_BYTES = 2 * 1024 ** 3;
const MAX_RECORD_BYTES = 16 * 1024 ** 2;
/** A dropped record is a flaw that no verdict would know of, so very few are tolerated. */
const MAX_DROPPED_SHARE = 0.005;

function readRecord(bytes: Buffer | null): ReturnType<typeof OsvRecord.parse> | undefined {
  try {
    return OsvRecord.safeParse(JSON.parse(new TextDecoder().decode(bytes ?? undefined))).data;
  } catch {
    return undefined;
  }
}

async function* readExport(
  ecosystem: Ecosystem,
  path: string,
  drop: Collecting['drop'],
): AsyncIterable<AdvisoryRecord> {
  let [total, bad] = [0, 0];
  for await (const { name, bytes } of zipMembers(path, MAX_RECORD_BYTES)) {
    if (!name.endsWith('.json')) continue;
    total++;
    const record = readRecord(bytes);
    const advisory = record && toAdvisory(ecosystem, record);
    if (advisory) yield advisory;
    if (!record) bad++;
  }
  if (bad === total || bad > Math.max(1, total * MAX_DROPPED_SHARE))
    throw new SourceError('malformed', `${bad} of the export's ${total} records are unreadable.`);
  drop(bad);
}

function osvExport(ecosystem: Ecosystem): Source {
  const url = `https://storage.googleapis.com/osv-vulnerabilities/${ecosystem}/all.zip`;
  return defineSource({
    id: `osv-${ecosystem.toLowerCase()}`,
    attribution: {
      source: 'OSV',
      source_url: 'https://osv.dev',
      license: 'CC-BY-4.0; malware reports Apache-2.0',
      redistribution: 'commercial-permitted',
    },
    schedule: '25 */6 * * *',
    datasets: [ADVISORIES[ecosystem]],
    urls: [url],
    conditional: true,
    timeoutMs: 3_000_000,
    provenOnRealAnswer: true,
    collect: ({ http, snapshot, drop }) =>
      http.withFile(url, { maxBytes: MAX_EXPORT_BYTES, timeoutMs: 900_000 }, (path) =>
        snapshot(ADVISORIES[ecosystem], readExport(ecosystem, path, drop)),
      ),
  });
}

export const osvExports = ECOSYSTEMS.map(osvExport);
