import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { day, startOfDay, type Attribution, type Dataset } from '@fairfeed/contracts';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { BUNDLED_CURATED_DIR } from '../paths';
import { defineSource, type Source } from './define-source';
import { SourceError } from './source-error';

/** Spread into the schema of each curated fact. */
export const provenance = { source_url: z.url({ protocol: /^https?$/ }), checked_on: day() };

/** The rows of a YAML list: the operator's file if there is one, else the bundled one, and then any that a recording adds. */
export function readCurated<Row extends z.ZodType>(
  file: string,
  row: Row,
  operatorDir: string | undefined = process.env.CURATED_DIR,
): z.output<Row>[] {
  const replacement = operatorDir && join(operatorDir, file);
  const path = replacement && existsSync(replacement) ? replacement : join(BUNDLED_CURATED_DIR, file);
  const additions = process.env.UPSTREAM_DIR && join(process.env.UPSTREAM_DIR, 'curated-additions', file);
  return [path, ...(additions && existsSync(additions) ? [additions] : [])].flatMap((each) =>
    readRows(each, file, row),
  );
}

/** A mistake names its file, row and field. */
function readRows<Row extends z.ZodType>(path: string, file: string, row: Row): z.output<Row>[] {
  const document = parseDocument(new TextDecoder().decode(readFileSync(path)));
  const [syntax] = document.errors;
  if (syntax) throw new SourceError('malformed', `${file}: ${syntax.message.split('\n')[0]}`);
  const rows: unknown = document.toJS();
  if (!Array.isArray(rows))
    throw new SourceError('malformed', `${file}: write a list of rows, each starting with "- ".`);

  return rows.flatMap((value: unknown, index) => {
    if (value === null) return [];
    const result = row.safeParse(value);
    if (result.success) return [result.data];
    const [issue] = result.error.issues;
    throw new SourceError(
      'malformed',
      `${file}, row ${index + 1}, field ${issue?.path.join('.') || '(whole row)'}: ${issue?.message}`,
    );
  });
}

/** A source that loads one curated file, whole or not at all. Its age counts from its oldest `checked_on`. */
export function defineCuratedSource<Body extends { checked_on: string }>(curated: {
  file: string;
  dataset: Dataset<Body>;
  /** How a row may be typed, when that is looser than the stored record. */
  row?: z.ZodType<Body>;
  attribution?: Attribution;
}): Source {
  const { file, dataset, row = dataset.record } = curated;
  return defineSource({
    id: `curated-${file.replace(/\.ya?ml$/, '')}`,
    attribution: curated.attribution ?? {
      source: 'Curated facts; each row names its source',
      source_url: null,
      license: 'Facts compiled by the operator',
      redistribution: 'commercial-permitted',
    },
    schedule: '15 * * * *',
    datasets: [dataset],
    urls: [],
    provenOnRealAnswer: true,
    async collect({ snapshot, setting, setAsOf }) {
      const rows = readCurated(file, row, setting('CURATED_DIR'));
      const keys = rows.map((record) => dataset.key(record));
      const repeated = keys.find((key, index) => keys.indexOf(key) !== index);
      if (repeated)
        throw new SourceError(
          'malformed',
          `${file}, row ${keys.lastIndexOf(repeated) + 1}: "${repeated}" is listed twice.`,
        );
      const [oldest] = rows.map((record) => record.checked_on).sort();
      if (oldest) setAsOf(startOfDay(oldest));
      await snapshot(dataset, rows, { mayShrink: true });
    },
  });
}
