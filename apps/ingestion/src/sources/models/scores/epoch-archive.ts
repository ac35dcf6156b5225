import { basename } from 'node:path';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { SourceError } from '../../../collecting';
import type { Http } from '../../../collecting/upstream/http';

export const EPOCH_ARCHIVE = 'https://epoch.ai/data/benchmark_data.zip';
const LARGEST_MEMBER_BYTES = 32 * 1024 * 1024;

/** A CSV row, with its column names in lower case and spaces for underscores. */
export type Cells = Record<string, string | undefined>;

/** The rows of the named CSV files, wherever in the archive they are. A missing file is left out. */
export async function readEpochTables(http: Http, files: readonly string[]): Promise<Map<string, Cells[]>> {
  const { body } = await http.get(EPOCH_ARCHIVE);
  const columns = (header: string[]): string[] => header.map((name) => name.trim().toLowerCase().replaceAll('_', ' '));
  try {
    const members = unzipSync(body, {
      filter: ({ name, originalSize }) => files.includes(basename(name)) && originalSize <= LARGEST_MEMBER_BYTES,
    });
    return new Map(
      Object.entries(members).map(([name, bytes]) => [
        basename(name),
        parse<Cells>(Buffer.from(bytes), { columns, bom: true, skip_empty_lines: true, relax_column_count: true }),
      ]),
    );
  } catch (cause) {
    throw new SourceError('malformed', `${EPOCH_ARCHIVE} could not be unpacked: ${(cause as Error).message}`, {
      cause,
    });
  }
}
