import { basename } from 'node:path';
import { ECOSYSTEMS, type Ecosystem } from '@fairfeed/contracts/packages';
import { ADVISORIES, type AdvisoryRecord } from '@fairfeed/contracts/security';
import { defineSource, describeZodError, SourceError, type Collecting, type Source } from '../../collecting';
import { zipMembers } from '../../collecting/upstream/zip';
import { OsvRecord, packagesNamedBy, toAdvisory } from './osv-record';

const MAX_EXPORT_BYTES = 2 * 1024 ** 3;
const MAX_RECORD_BYTES = 16 * 1024 ** 2;
/** An unreadable record is a flaw that no verdict can weigh, so very few are tolerated. */
const MAX_DROPPED_SHARE = 0.005;

function jsonIn(bytes: Buffer | null): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes ?? undefined));
  } catch {
    return undefined;
  }
}

/** A file is named after its record, so even one that is no JSON keeps its last good version. */
function readAdvisory(
  run: Collecting,
  ecosystem: Ecosystem,
  id: string,
  bytes: Buffer | null,
): AdvisoryRecord | null | undefined {
  const json = jsonIn(bytes);
  const { data: record, error } = OsvRecord.safeParse(json);
  const advisory = record && toAdvisory(ecosystem, record);
  // A record is in an ecosystem's export because it names a package there. Only a withdrawn one may have lost them.
  if (advisory || record?.withdrawn) return advisory;
  run.unreadable(json, `${id}, ${error ? describeZodError(error) : `affected: no ${ecosystem} package`}`, {
    dataset: ADVISORIES[ecosystem],
    key: () => id,
    subjects: (row) => packagesNamedBy(ecosystem, row),
  });
  return undefined;
}

async function* readExport(run: Collecting, ecosystem: Ecosystem, path: string): AsyncIterable<AdvisoryRecord> {
  let [total, bad] = [0, 0];
  for await (const { name, bytes } of zipMembers(path, MAX_RECORD_BYTES)) {
    if (!name.endsWith('.json')) continue;
    total++;
    const advisory = readAdvisory(run, ecosystem, basename(name, '.json'), bytes);
    if (advisory) yield advisory;
    if (advisory === undefined) bad++;
  }
  if (bad === total || bad > Math.max(1, total * MAX_DROPPED_SHARE))
    throw new SourceError('malformed', `${bad} of the export's ${total} records are unreadable.`);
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
    collect: (run) =>
      run.http.withFile(url, { maxBytes: MAX_EXPORT_BYTES, timeoutMs: 900_000 }, (path) =>
        run.snapshot(ADVISORIES[ecosystem], readExport(run, ecosystem, path)),
      ),
  });
}

export const osvExports = ECOSYSTEMS.map(osvExport);
