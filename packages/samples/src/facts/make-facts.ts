// Makes facts/model-facts.json.br anew: npm run facts -- [--recording DIR] [--wheels DIR]
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { waitForUpdate } from '@pydantic/genai-prices';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { type Edition, type FactSource, packFacts } from './bundle';
import { FORMATS } from './formats';

const OUTPUT = 'packages/samples/facts/model-facts.json.br';
const LIST_IN_WHEEL = /(^|\/)model_prices_and_context_window(_backup)?\.json$/;

const { values: options } = parseArgs({
  options: { recording: { type: 'string' }, wheels: { type: 'string', default: '.local/wheels' } },
});

async function download(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

const editionOf = (source: FactSource, document: Uint8Array, at: string | Date, release?: string): Edition => ({
  at: new Date(at).toISOString(),
  release,
  rows: new Map(FORMATS[source].toRows(document)),
});

const Files = z.array(z.object({ filename: z.string(), upload_time_iso_8601: z.string(), yanked: z.boolean() }));

/** The last release of each month. A patch to an older line carries an older list, so only a new highest version counts. */
async function monthlyReleases(): Promise<{ version: string; at: string }[]> {
  const index = new TextDecoder().decode(await download('https://pypi.org/pypi/litellm/json'));
  const { releases } = z.object({ releases: z.record(z.string(), Files) }).parse(JSON.parse(index));
  const dated = Object.entries(releases).flatMap(([version, files]) => {
    const wheel = files.find(({ filename, yanked }) => filename.endsWith('.whl') && !yanked);
    return wheel && /^[\d.]+$/.test(version) ? { version, at: wheel.upload_time_iso_8601 } : [];
  });
  const byMonth = new Map<string, (typeof dated)[number]>();
  let highest = '';
  for (const release of dated.sort((a, b) => a.at.localeCompare(b.at))) {
    if (release.version.localeCompare(highest, 'en', { numeric: true }) <= 0) continue;
    highest = release.version;
    byMonth.set(release.at.slice(0, 7), release);
  }
  return [...byMonth.values()];
}

/** The wheel is only unpacked. Nothing in it is installed or run. */
function litellmEdition({ version, at }: { version: string; at: string }): Edition[] {
  const find = (): string | undefined =>
    readdirSync(options.wheels).find((name) => name.startsWith(`litellm-${version}-`));
  const flags = [
    '--quiet',
    '--no-deps',
    '--only-binary',
    ':all:',
    '--ignore-requires-python',
    '--dest',
    options.wheels,
  ];
  if (!find())
    execFileSync('python3', ['-m', 'pip', 'download', ...flags, `litellm==${version}`], { stdio: 'inherit' });
  const wheel = readFileSync(join(options.wheels, find() ?? ''));
  const [list] = Object.values(unzipSync(wheel, { filter: ({ name }) => LIST_IN_WHEEL.test(name) }));
  return list ? [editionOf('litellm', list, at, version)] : [];
}

async function genaiEdition(): Promise<Edition> {
  const name = '@pydantic/genai-prices';
  const { version } = z
    .object({ version: z.string() })
    .parse(JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')));
  const times = z
    .record(z.string(), z.string())
    .parse(JSON.parse(execFileSync('npm', ['view', name, 'time', '--json']).toString()));
  return editionOf('genai-prices', Buffer.from(JSON.stringify(await waitForUpdate())), times[version] ?? '', version);
}

const Manifest = z.array(z.object({ url: z.string(), file: z.string(), captured_at: z.string() }));

/** Today's document, or each that a recording holds. */
async function publishedEditions(source: FactSource): Promise<Edition[]> {
  const { recording } = options;
  const { url } = FORMATS[source];
  if (!recording) return [editionOf(source, await download(url), new Date())];
  const entries = Manifest.parse(JSON.parse(readFileSync(join(recording, 'manifest.json'), 'utf8'))).filter(
    (entry) => entry.url === url,
  );
  if (entries.length === 0) throw new Error(`The recording holds no answer for ${url}`);
  return entries
    .map(({ file, captured_at }) => editionOf(source, readFileSync(join(recording, file)), captured_at))
    .sort((a, b) => a.at.localeCompare(b.at));
}

mkdirSync(options.wheels, { recursive: true });
const facts = {
  litellm: (await monthlyReleases()).flatMap(litellmEdition),
  'genai-prices': [await genaiEdition()],
  'models-dev': await publishedEditions('models-dev'),
  'deprecations-info': await publishedEditions('deprecations-info'),
  epoch: await publishedEditions('epoch'),
};
writeFileSync(OUTPUT, packFacts(facts));
for (const [source, editions] of Object.entries(facts)) {
  const [first, last] = [editions[0], editions.at(-1)].map((edition) => edition?.at.slice(0, 10));
  console.log(
    `${source}: ${editions.length} from ${first} to ${last}, the last with ${editions.at(-1)?.rows.size} rows`,
  );
}
