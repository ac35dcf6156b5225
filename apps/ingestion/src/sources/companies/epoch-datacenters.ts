import { wordsOf } from '@fairfeed/contracts';
import { datacenters, type Datacenter } from '@fairfeed/contracts/companies';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { oneLine, shorten } from '../../knowledge/extraction';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { usPlaceOf } from './site-place';

const FOLDER = 'https://epoch.ai/data/data_centers/';
const PAGE = 'https://epoch.ai/data/data-centers';

const cell = z.string().trim().default('');
const figure = z
  .string()
  .trim()
  .transform((text) => (text ? Number(text) : null))
  .pipe(z.number().min(0).nullable());

const Site = z.object({
  Name: z.string().trim().min(1),
  'Current power (MW)': figure,
  Owner: cell,
  Users: cell,
  Notes: cell,
  Country: cell,
  Address: cell,
});

const Milestone = z.object({
  Date: z.iso.date(),
  'Data center': z.string().trim(),
  'Power (MW)': figure,
  'Total capital cost (2025 USD billions)': figure.default(null),
});
type Milestone = z.infer<typeof Milestone>;

const untagged = (name: string): string => name.replace(/#\w+/g, '').trim();
const powerAt = (milestone: Milestone | undefined): number => milestone?.['Power (MW)'] ?? 0;

async function readCsv({ http }: Collecting, file: string): Promise<{ rows: unknown[]; readOn: string }> {
  const { body, at } = await http.get(FOLDER + file);
  try {
    return {
      rows: parse(body, { columns: true, bom: true, skip_empty_lines: true }),
      readOn: at.toISOString().slice(0, 10),
    };
  } catch (cause) {
    throw new SourceError('malformed', `${file} is not CSV.`, { cause });
  }
}

/** The timeline is oldest first. Its rows after `readOn` are forecasts. */
function toDatacenter(site: z.infer<typeof Site>, timeline: readonly Milestone[], readOn: string): Datacenter {
  const current = site['Current power (MW)'];
  const peak = Math.max(current ?? 0, ...timeline.map(powerAt));
  const full = timeline.find((milestone) => peak > 0 && powerAt(milestone) === peak);
  const growing = timeline.some((milestone) => milestone.Date > readOn && powerAt(milestone) > (current ?? 0));
  const begun = timeline.some((milestone) => milestone.Date <= readOn);
  return {
    id: wordsOf(site.Name).join('-'),
    operator: untagged(site.Owner) || null,
    project_name: site.Name,
    country: site.Country || null,
    ...(site.Country === 'United States' ? usPlaceOf(site.Address, site.Name) : { region: null, city: null }),
    power_mw: peak || null,
    power_basis: peak ? (peak > (current ?? 0) ? 'planned' : 'current') : null,
    current_power_mw: current,
    status: current ? (growing ? 'expansion' : 'operational') : begun ? 'under_construction' : 'announced',
    purpose: 'unknown',
    first_power: timeline.find((milestone) => powerAt(milestone) > 0)?.Date ?? null,
    full_capacity: full?.Date ?? null,
    capex_usd_b:
      timeline.findLast((milestone) => powerAt(milestone) === peak)?.['Total capital cost (2025 USD billions)'] || null,
    accelerator: null,
    partners: site.Users.split(',')
      .map(untagged)
      .filter((user) => user && user !== untagged(site.Owner)),
    source_url: PAGE,
    confidence: /#(\w+)/.exec(site.Owner)?.[1] ?? null,
    notes: shorten(oneLine(site.Notes), 500) || null,
  };
}

export const epochDatacenters = defineSource({
  id: 'epoch-datacenters',
  attribution: {
    source: 'Epoch AI, Frontier Data Centers',
    source_url: PAGE,
    license: 'CC-BY-4.0',
    redistribution: 'commercial-permitted',
  },
  schedule: '45 4 * * 1,4',
  datasets: [datacenters],
  urls: [FOLDER],
  provenOnRealAnswer: true,
  async collect(run) {
    const { rows, readOn } = await readCsv(run, 'data_centers.csv');
    const milestones = run
      .keepValid(Milestone, (await readCsv(run, 'data_center_timelines.csv')).rows)
      .sort((a, b) => a.Date.localeCompare(b.Date));
    if (!rows.length || !milestones.length) throw new SourceError('malformed', 'One of the two files has no rows.');
    const sites = run.keepValid(Site, rows).map((site) =>
      toDatacenter(
        site,
        milestones.filter((row) => row['Data center'] === site.Name),
        readOn,
      ),
    );
    await run.snapshot(datacenters, sites);
  },
});
