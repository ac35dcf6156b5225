// CSV and JSON, each as rows of unparsed values by column.
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { wireName } from './dataset-file';

export interface Table {
  /** `place` is how a message points to the row. */
  rows: { place: string; values: ReadonlyMap<string, unknown> }[];
  /** Its separator is that of the countries that write a decimal comma. */
  hasSemicolons?: boolean;
}

const DELIMITERS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
const HEADER_WITHIN_LINES = 20;

function findHeader(text: string, columns: readonly string[]): { delimiter: string; at: number; names: string[] } {
  const lines = text.split(/\r\n|\r|\n/, HEADER_WITHIN_LINES);
  const candidates = lines.flatMap((line, at) =>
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

export function readCsv(text: string, columns: readonly string[]): Table {
  const { delimiter, at, names } = findHeader(text, columns);
  const rows: Table['rows'] = [];
  const lines = text.replace(/\r\n?/g, '\n').split('\n');
  // Blank lines in place of the title and the header keep the lines' numbers.
  parse(lines.fill('', 0, at + 1).join('\n'), {
    delimiter,
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
    on_record(cells, { lines: line }) {
      if (cells.every((cell) => !cell) || names.every((name, index) => name === wireName(cells[index] ?? '')))
        return null;
      if (cells.length <= names.findLastIndex(Boolean) || cells.slice(names.length).some(Boolean))
        throw new Error(`Line ${line} has ${cells.length} cells, and the header has ${names.length}.`);
      rows.push({ place: `line ${line}`, values: new Map(names.map((name, index) => [name, cells[index]])) });
      return null;
    },
  });
  return { rows, hasSemicolons: delimiter === ';' };
}

const Objects = z.array(z.record(z.string(), z.unknown()).nullable());

/** A list of objects, or an object that holds one such list. */
export function readJson(text: string, columns: readonly string[]): Table {
  const document: unknown = JSON.parse(text);
  const lists = Array.isArray(document) ? [document] : Object.values(document ?? {}).filter(Array.isArray);
  const objects = lists.length === 1 ? Objects.safeParse(lists[0]).data : undefined;
  if (!objects) throw new Error('Write one list, with an object for each row.');
  const rows = objects.flatMap((object, index) => {
    const values = new Map(Object.entries(object ?? {}).map(([name, value]) => [wireName(name), value]));
    return values.size ? { place: `row ${index + 1}`, values } : [];
  });
  const lacking = columns.filter((column) => rows.length && !rows.some(({ values }) => values.has(column)));
  if (lacking.length) throw new Error(`No row has these columns: ${lacking.join(', ')}.`);
  return { rows };
}
