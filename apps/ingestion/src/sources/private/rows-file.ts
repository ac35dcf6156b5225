import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { textOf } from '@fairfeed/contracts';
import { cellInput, foldCell, type Cell, type Column, type PrivateRow } from '@fairfeed/contracts/private';
import { SourceError } from '../../collecting';
import type { PrivateDataset } from './dataset-file';
import { readCsv, readJson, type Table } from './tables';

const MAX_FILE_MB = 16;
const MAX_ROWS = 200_000;
/** Between slices, ingestion answers its probes and runs its other sources. */
const ROWS_PER_SLICE = 1000;
const LONGEST_CELL = 10_000;
const LONGEST_KEY = 500;

const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})$/;

/** A number with a decimal point, whichever mark the file has. */
function withPoint(typed: string, { decimalMark }: PrivateDataset, { hasSemicolons }: Table): string {
  if (decimalMark === 'comma') {
    if (/\.(?!\d{3}(\D|$))/.test(typed))
      throw new Error(`"${typed}" has a decimal point, but decimal_mark says comma.`);
    return typed.replace(/[. \u00a0\u202f]/g, '').replace(',', '.');
  }
  if (!decimalMark && hasSemicolons && /^-?[1-9]\d{0,2}\.\d{3}$/.test(typed))
    throw new Error(`"${typed}" could be thousands or decimals. Set decimal_mark to point or comma in dataset.yaml.`);
  return typed;
}

function yearFirst(typed: string, { dateOrder }: PrivateDataset): string {
  return dateOrder ? typed.replace(YEAR_LAST, dateOrder === 'day-first' ? '$3-$2-$1' : '$3-$1-$2') : typed;
}

function cellReader({ type }: Column, dataset: PrivateDataset, table: Table): (value: unknown) => Cell {
  const schema = cellInput(type, LONGEST_CELL);
  return (value) => {
    if (value == null) return null;
    if (typeof value === 'object') throw new Error('Give one value, not a list or an object.');
    if (type === 'text' && Number.isInteger(value) && !Number.isSafeInteger(value))
      throw new Error('This number is too long to be kept exactly. Put it in quotes.');
    const typed = String(value).trim();
    if (!typed) return null;
    const isWrittenNumber = (type === 'number' || type === 'integer') && typeof value === 'string';
    const plain = isWrittenNumber
      ? withPoint(typed, dataset, table)
      : type === 'date'
        ? yearFirst(typed, dataset)
        : typed;
    const { data, error } = schema.safeParse(plain);
    if (!error) return data;
    const hints = [
      isWrittenNumber && /\d,\d/.test(plain) && 'For decimal commas, set "decimal_mark: comma" in dataset.yaml.',
      type === 'date' && YEAR_LAST.test(plain) && 'Or set date_order to day-first or month-first in dataset.yaml.',
    ];
    throw new Error(
      [`"${typed.slice(0, 40)}" is no ${type}.`, error.issues[0]?.message, ...hints].filter(Boolean).join(' '),
    );
  };
}

async function rowsOf(table: Table, dataset: PrivateDataset): Promise<PrivateRow[]> {
  const { columns, key: keyColumns } = dataset.terms;
  const readers = columns.map((column) => [column.name, cellReader(column, dataset, table)] as const);
  const places = new Map<string, string>();
  const rows: PrivateRow[] = [];
  for await (const { place, values } of table.rows) {
    if (rows.length === MAX_ROWS) throw new Error(`It has over ${MAX_ROWS} rows.`);
    const cells: PrivateRow['cells'] = {};
    for (const [name, read] of readers) {
      try {
        cells[name] = read(values.get(name));
        if (cells[name] === null && keyColumns.includes(name)) throw new Error('A key column cannot be empty.');
      } catch (cause) {
        throw new Error(`At ${place}, column ${name}: ${(cause as Error).message}`, { cause });
      }
    }
    const key = keyColumns.map((name) => foldCell(cells[name] as Cell)).join('|');
    if (key.length > LONGEST_KEY) throw new Error(`At ${place}, the key is over ${LONGEST_KEY} characters long.`);
    if (places.has(key)) throw new Error(`The key "${key}" is at ${places.get(key)} and again at ${place}.`);
    places.set(key, place);
    if (rows.push({ key, cells }) % ROWS_PER_SLICE === 0) await setImmediate();
  }
  return rows;
}

function findFile(folder: string): string {
  // Office and editors leave lock files beside an open one.
  const files = readdirSync(folder).filter((name) => /^[^.~].*\.(csv|tsv|json)$/i.test(name));
  if (files.length === 1) return files[0] as string;
  const found = files.length ? `It has ${files.join(', ')}.` : 'It has none.';
  throw new SourceError('malformed', `Keep the rows in one CSV or JSON file in the dataset's folder. ${found}`);
}

/** A folder's rows, whole or not at all. A mistake names its file, line and column. */
export async function readRowsFile(
  folder: string,
  dataset: PrivateDataset,
): Promise<{ rows: PrivateRow[]; modified: Date }> {
  const file = findFile(folder);
  try {
    const { size, mtime } = statSync(join(folder, file));
    if (size > MAX_FILE_MB * 2 ** 20) throw new Error(`It is over ${MAX_FILE_MB} MB.`);
    const text = textOf(readFileSync(join(folder, file)));
    if (/[\0\uFFFD]/.test(text)) throw new Error('It is not in UTF-8. Save it as UTF-8.');
    const names = dataset.terms.columns.map(({ name }) => name);
    const rows = await rowsOf((/\.json$/i.test(file) ? readJson : readCsv)(text, names), dataset);
    if (!rows.length) throw new Error('It has no rows.');
    return { rows, modified: mtime };
  } catch (error) {
    throw new SourceError('malformed', `${file}: ${(error as Error).message}`);
  }
}
