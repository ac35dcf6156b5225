import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readDatasetFile } from './dataset-file';
import { privateSources } from './private-sources';
import { readRowsFile } from './rows-file';

const EXAMPLE = join(import.meta.dirname, '../../../../../examples/private-datasets/gpu-prices');
const YAML = readFileSync(join(EXAMPLE, 'dataset.yaml'), 'utf8');
const HEADER = 'cloud,gpu,usd_per_hour,in_stock,spot,listed_on';
const ROW = { cloud: 'Modèle', gpu: 'X', usd_per_hour: 1234.5, in_stock: 1200, spot: true, listed_on: '2026-03-14' };
const root = mkdtempSync(join(tmpdir(), 'fairfeed-private-'));
afterAll(() => rmSync(root, { recursive: true }));

async function read(rows: string | Buffer, { file = 'rows.csv', yaml = YAML } = {}) {
  const folder = mkdtempSync(join(root, 'prices-'));
  writeFileSync(join(folder, 'dataset.yaml'), yaml);
  writeFileSync(join(folder, file), rows);
  return (await readRowsFile(folder, readDatasetFile(folder))).rows;
}

const PLAIN = `${HEADER}\nModèle,X,1234.5,1200,true,2026-03-14\n`;
const GERMAN = `${HEADER.replaceAll(',', ';')}\nModèle;X;1.234,5;1.200;yes;14.03.2026`;

test.each([
  ['plainly', PLAIN, {}],
  ['under a title, with empty rows', `Prices, "March"\n\n${PLAIN},,,,,\n\n`.replaceAll('\n', '\r\n'), {}],
  ['in UTF-16 with tabs', Buffer.from(`\uFEFF${PLAIN.replaceAll(',', '\t')}`, 'utf16le'), { file: 'Rows.TSV' }],
  ['with decimal commas', GERMAN, { yaml: `${YAML}decimal_mark: comma` }],
  [
    'with a header for people, and a column that is not for sale',
    'GPU,Cloud,Our margin,USD per hour,In-Stock,Spot,Listed on\n X ,Modèle,9,"1,234.50","1,200",Y,14 Mar 2026',
    {},
  ],
  ['as JSON', JSON.stringify([{ ...ROW, margin: 9 }]), { file: 'rows.json' }],
  ['as JSON in an envelope', JSON.stringify({ count: 1, data: [ROW] }), { file: 'rows.json' }],
])('rows that are written %s read the same', async (_, rows, options) => {
  expect(await read(rows, options)).toEqual([{ key: 'modèle|x', cells: ROW }]);
});

test('date_order settles a date that could be either', async () => {
  const dayIn = async (order) =>
    (await read(PLAIN.replace('2026-03-14', '03/04/2026'), { yaml: `${YAML}date_order: ${order}` }))[0].cells.listed_on;
  expect([await dayIn('day first'), await dayIn('month-first')]).toEqual(['2026-04-03', '2026-03-04']);
});

test.each([
  [PLAIN.replace('2026-03-14', '03/04/2026'), /line 2, column listed_on: .*day first or month first/],
  [GERMAN, /line 2, column usd_per_hour: .*decimal_mark: comma/],
  [GERMAN.replace('1.234,5', '1.234'), /could be thousands or decimals/],
  [PLAIN.replace('1234.5', '1,5'), /Line 2 has 7 cells/],
  [`${PLAIN}Other,X,1`, /Line 3 has 3 cells/],
  [`${PLAIN}MODE\u0300LE,x,,,,`, /at line 2 and again at line 3/],
  [`${PLAIN},X,,,,`, /line 3, column cloud: A key column cannot be empty/],
  [`Title\n\n${PLAIN}"Two\nlines",X,1,1,maybe,`, /line 6, column spot/],
  [`${PLAIN}"Open,X,1,1,no,`, /Quote Not Closed/],
  [PLAIN.replace('spot', 'sport'), /lacks these columns: spot/],
  [Buffer.from(PLAIN, 'latin1'), /not in UTF-8/],
  [HEADER, /no rows/],
])('a mistake in the rows is named (%#)', (rows, message) => expect(read(rows)).rejects.toThrow(message));

test.each([
  [YAML.replace('price: 3', 'price: 0.5'), /price: Give a whole number/],
  [YAML.replace('price: 3', 'prize: 3'), /price is missing.*"prize"/],
  [YAML.replace('cloud, gpu', 'id'), /key: "id" is not one of the columns/],
  [YAML.replace('integer', 'money'), /columns.in_stock.type/],
])('a mistake in dataset.yaml is named (%#)', (yaml, message) =>
  expect(read(PLAIN, { yaml })).rejects.toThrow(message),
);

test('each folder is a source, whose limit of age is the one in its file', () => {
  const directory = mkdtempSync(join(root, 'all-'));
  for (const name of ['GPU Prices', '..data']) cpSync(EXAMPLE, join(directory, name), { recursive: true });

  expect(privateSources(directory).map(({ id, datasets }) => [id, datasets[0].maxAgeSeconds])).toEqual([
    ['private-gpu-prices', 30 * 86_400],
  ]);
});
