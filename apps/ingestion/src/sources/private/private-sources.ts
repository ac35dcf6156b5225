import { hash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS, MAX_AGE } from '@fairfeed/contracts';
import { privateRows, privateTerms } from '@fairfeed/contracts/private';
import { SettingsError } from '@fairfeed/service-kit';
import { z } from 'zod';
import { defineSource, SourceError, type Source } from '../../collecting';
import { DATASET_FILE, nameOf, readDatasetFile } from './dataset-file';
import { readRowsFile } from './rows-file';

/** The rows as they were last read, and since when they have been so. */
const Seen = z.object({ digest: z.string(), since: z.number() });

function privateSource(folder: string): Source {
  const name = nameOf(folder);
  const dataset = {
    ...privateRows(name, MAX_AGE.daily),
    // For the alert on its age, which must follow the file on a replica that has not run it.
    get maxAgeSeconds(): number {
      try {
        return readDatasetFile(folder).terms.max_age_seconds;
      } catch {
        return MAX_AGE.daily;
      }
    },
  };
  return defineSource({
    id: dataset.name,
    attribution: {
      source: "The operator's own data",
      source_url: null,
      license: 'As its answers state',
      redistribution: 'commercial-permitted',
    },
    schedule: '*/15 * * * *',
    datasets: [dataset, privateTerms],
    urls: [],
    provenOnRealAnswer: true,
    async collect({ snapshot, setAsOf, cursor, now }) {
      const stated = readDatasetFile(folder);
      if (Number(stated.asOf) > now.getTime() + DAY_MS)
        throw new SourceError('malformed', `${DATASET_FILE}: as_of is in the future.`);
      const { rows, modified } = await readRowsFile(folder, stated);

      // Reading, copying or mounting the same rows again makes them no newer.
      const digest = hash(
        'sha256',
        rows
          .map((row) => JSON.stringify(row))
          .sort()
          .join(),
      );
      const seen = Seen.safeParse(cursor.value).data;
      const since = seen?.digest === digest ? seen.since : Math.min(modified.getTime(), now.getTime());
      cursor.value = { digest, since };
      setAsOf(new Date(Math.min(stated.asOf?.getTime() ?? since, now.getTime())));
      await snapshot(dataset, rows);
      await snapshot(privateTerms, [stated.terms], { mayShrink: true });
    },
  });
}

/** A source for each folder in the operator's directory. One with a mistake fails its own runs, and stops nothing else. */
export function privateSources(directory: string | undefined): Source[] {
  if (!directory) return [];
  const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  if (!isFolder(directory)) throw new SettingsError('Fix PRIVATE_DATASETS_DIR: there is no such folder.');
  const names = readdirSync(directory);
  // Kubernetes keeps a volume's versions in folders whose names start with dots.
  const inside = names.filter((name) => !/^(\.|lost\+found$)/.test(name)).map((name) => join(directory, name));
  const sources = (names.includes(DATASET_FILE) ? [directory] : inside.filter(isFolder)).map(privateSource);
  const twice = sources.find(({ id }, at) => sources.findIndex((other) => other.id === id) < at);
  if (twice) throw new SettingsError(`Fix PRIVATE_DATASETS_DIR: two of its folders come to the name ${twice.id}.`);
  return sources;
}
