// CSV and JSON, each as rows of unparsed values by column.
import { Readable } from 'node:stream';
import { parse as parseStream, type Info } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { wireName } from './dataset-file';

/** `place` is how a message points to the row. */
type TableRow = { place: string; values: ReadonlyMap<string, unknown> };

export interface Table {
  rows: Iterable<TableRow> | AsyncIterable<TableRow>;
  /** Its separator is that of the countries that write a decimal comma. */
  hasSemicolons?: boolean;
}

const DELIMITERS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
const HEADER_WITHIN_LINES = 20;

type Header = { delimiter: string; at: number; names: string[] };

function findHeader(lines: readonly string[], columns: readonly string[]): Header {
  const candidates = lines.slice(0, HEADER_WITHIN_LINES).flatMap((line, at) =>
    DELIMITERS.map((delimiter) => {
      const options = { delimiter, relax_quotes: true, skip_records_with_error: true };
      const names = (parse(line, options)[0] ?? []).map((name) => wireName(name));
      return { delimiter, at, names, lacking: columns.filter((column) => !names.includes(column)) };
    }),
  );
  const [best] = candidates.sort((a, b) => a.lacking.length - b.lacking.length);
  const lacking = best?.lacking ?? columns;
  if (!best || lacking.length) throw new Error(`Its header lacks these columns: ${lacking.join(', ')}.`);
  const twice = columns.find((column) => best.names.indexOf(column) < best.names.lastIndexOf(column));
  if (twice) throw new Error(`Its header has ${twice} twice.`);
  return best;
}

async function* csvRows(lines: readonly string[], { delimiter, at, names }: Header): AsyncIterable<TableRow> {
  const parser = parseStream({ delimiter, trim: true, relax_quotes: true, relax_column_count: true, info: true });
  const records = Readable.from(lines.slice(at).map((line) => `${line}\n`)).pipe(parser);
  for await (const { record: cells, info } of records as AsyncIterable<{ record: string[]; info: Info }>) {
    const isHeader = names.every((name, index) => name === wireName(cells[index] ?? ''));
    if (isHeader || cells.every((cell) => !cell)) continue;
    const line = at + info.lines;
    if (cells.length <= names.findLastIndex(Boolean) || cells.slice(names.length).some(Boolean))
      throw new Error(`Line ${line} has ${cells.length} cells, and the header has ${names.length}.`);
    yield { place: `line ${line}`, values: new Map(names.map((name, index) => [name, cells[index]])) };
  }
}

export function readCsv(text: string, columns: readonly string[]): Table {
  const lines = text.split(/\r\n?|\n/);
  const header = findHeader(lines, columns);
  return { rows: csvRows(lines, header), hasSemicolons: header.delimiter === ';' };
}

const Objects = z.array(z.record(z.string(), z.unknown()).nullable());

/** A list of objects, or an object that holds one such list. */
export function readJson(text: string, columns: readonly string[]): Table {
  const document: unknown = JSON.parse(text);
  const lists = Array.isArray(document) ? [document] : Object.values(document ?? {}).filter(Array.isArray);
  const objects = lists.length === 1 ? Objects.safeParse(lists[0]).data : undefined;
  if (!objects) throw new Error('Write one list, with an object for each row.');
  const names = new Map(
    [...new Set(objects.flatMap((object) => Object.keys(object ?? {})))].map((name) => [name, wireName(name)]),
  );
  const rows = objects.flatMap((object, index) => {
    const values = new Map(Object.entries(object ?? {}).map(([name, value]) => [names.get(name) as string, value]));
    return values.size ? { place: `row ${index + 1}`, values } : [];
  });
  const lacking = columns.filter((column) => rows.length && !rows.some(({ values }) => values.has(column)));
  if (lacking.length) throw new Error(`No row has these columns: ${lacking.join(', ')}.`);
  return { rows };
}
