import { hash } from 'node:crypto';
import { screenedParties } from '@fairfeed/contracts/government';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { defineSource, SourceError } from '../../collecting';
import { usGovernmentWork } from './us-government';

const LIST = 'https://data.trade.gov/downloadable_consolidated_screening_list/v1/consolidated.csv';

const words = z.string().trim();
const orNull = words.transform((value) => value || null);
const Row = z
  .object({
    source: words.min(1),
    entity_number: words,
    name: words.min(1),
    alt_names: words,
    addresses: words,
    type: orNull,
    programs: orNull,
    start_date: orNull,
    end_date: orNull,
    license_requirement: orNull,
    source_list_url: orNull,
  })
  .transform(({ source, entity_number, alt_names, addresses, source_list_url, ...row }) => ({
    ...row,
    // Only the Treasury numbers its parties, and the others list one name at several addresses.
    id: hash('sha256', [source, entity_number || [row.name, addresses, row.start_date, row.end_date]].join()).slice(
      0,
      20,
    ),
    list: source,
    alt_names: alt_names.split(';').flatMap((name) => name.trim() || []),
    addresses: addresses.slice(0, 300).toWellFormed() || null,
    source_url: source_list_url,
  }));

export const screeningList = defineSource({
  id: 'screening-list',
  attribution: usGovernmentWork(
    'Consolidated Screening List, International Trade Administration',
    'https://www.trade.gov/consolidated-screening-list',
  ),
  schedule: '25 */6 * * *',
  datasets: [screenedParties],
  urls: [LIST],
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const { body } = await http.get(LIST);
    const parties = keepValid(Row, parse(body, { columns: true, bom: true, skip_empty_lines: true }), {
      maxDroppedPct: 1,
    });
    if (!parties.length) throw new SourceError('malformed', 'The list has no rows.');
    await snapshot(screenedParties, new Map(parties.map((party) => [party.id, party])).values());
  },
});
