import { addDays, dayOf, termFinder } from '@fairfeed/contracts';
import {
  AWARD_WINDOW_DAYS,
  FEDERAL_VENDORS,
  federalAwards,
  PROCUREMENT_TERMS,
  type FederalAward,
} from '@fairfeed/contracts/government';
import { z } from 'zod';
import { oneLine, shorten } from '../../knowledge/extraction';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { procurementTermsIn, usGovernmentWork } from './us-government';

const SEARCH = 'https://api.usaspending.gov/api/v2/search/spending_by_award/';
const CONTRACT_TYPES = ['A', 'B', 'C', 'D'];
const PAGE_SIZE = 100;
const MAX_PAGES = 100;

const Page = z.object({
  results: z.array(z.unknown()),
  page_metadata: z.object({ page: z.int(), hasNext: z.boolean() }),
});

const Columns = z.object({
  'Award ID': z.string(),
  'Recipient Name': z.string(),
  'Award Amount': z.number(),
  'Awarding Agency': z.string(),
  'Contract Award Type': z.string().nullish(),
  'Base Obligation Date': z.iso.date().nullish(),
  'Start Date': z.iso.date().nullish(),
  Description: z.string().nullish(),
  generated_internal_id: z.string(),
});
// It comes unasked with the agency.
const Row = Columns.extend({ agency_slug: z.string().nullish() });

/** A recipient is the vendor when its name starts with the vendor's: "Scale AI, Inc.", but not "Large Scale AI LLC". */
function vendorOf(recipient: string): string | null {
  const isVendor = (name: string): boolean => termFinder([name])(recipient.slice(0, name.length + 1)).length > 0;
  return FEDERAL_VENDORS.find(({ name }) => isVendor(name))?.slug ?? null;
}

function toAward(row: z.infer<typeof Row>): FederalAward {
  return {
    award_id: row['Award ID'],
    recipient: row['Recipient Name'],
    amount: row['Award Amount'],
    agency: row['Awarding Agency'],
    agency_slug: row.agency_slug ?? null,
    award_type: row['Contract Award Type'] ?? null,
    internal_id: row.generated_internal_id,
    date: row['Base Obligation Date'] ?? row['Start Date'] ?? '',
    description: shorten(oneLine(row.Description ?? ''), 300) || null,
    vendor: vendorOf(row['Recipient Name']),
    keywords: procurementTermsIn(row.Description ?? ''),
  };
}

async function search({ http, keepValid }: Collecting, filters: object): Promise<FederalAward[]> {
  const awards: FederalAward[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const body = JSON.stringify({
      filters,
      fields: Object.keys(Columns.shape),
      sort: 'Award ID',
      limit: PAGE_SIZE,
      page,
    });
    const answer = await http.json(SEARCH, Page, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    // Another page in this one's place means that there is no more to be had.
    if (answer.page_metadata.page !== page) return awards;
    awards.push(...keepValid(Row, answer.results).map(toAward));
    if (!answer.page_metadata.hasNext) return awards;
  }
  throw new SourceError('too_large', `A search has over ${MAX_PAGES * PAGE_SIZE} awards.`);
}

export const usaSpending = defineSource({
  id: 'usaspending',
  attribution: usGovernmentWork('USAspending.gov', 'https://www.usaspending.gov'),
  schedule: '0 12 * * *',
  datasets: [federalAwards],
  urls: [SEARCH],
  requestGapMs: 500,
  timeoutMs: 20 * 60_000,
  provenOnRealAnswer: true,
  // One failed search fails the run, since a total that lacks a vendor would be wrong rather than partial.
  async collect(run) {
    const from = addDays(dayOf(run.now), 1 - AWARD_WINDOW_DAYS.vendors);
    const signedLately = {
      award_type_codes: CONTRACT_TYPES,
      time_period: [{ start_date: from, end_date: dayOf(run.now), date_type: 'date_signed' }],
    };
    const searches = [
      ...FEDERAL_VENDORS.map(({ name }) => ({ recipient_search_text: [name] })),
      ...PROCUREMENT_TERMS.map((term) => ({ keywords: [term] })),
    ];
    const found: FederalAward[] = [];
    for (const filter of searches) found.push(...(await search(run, { ...signedLately, ...filter })));
    // Both kinds of search match loosely.
    await run.snapshot(
      federalAwards,
      found.filter(({ date, vendor, keywords }) => date >= from && (vendor !== null || keywords.length > 0)),
    );
  },
});
