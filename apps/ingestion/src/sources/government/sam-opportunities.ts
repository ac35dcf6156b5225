import { addDays, dayOf } from '@fairfeed/contracts';
import { NOTICE_WINDOW_DAYS, PROCUREMENT_TERMS, solicitations, type Notice } from '@fairfeed/contracts/government';
import { z } from 'zod';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { parseJson } from '../../collecting/upstream/http';
import { oneLine } from '../../knowledge/extraction';
import { procurementTermsIn, usGovernmentWork } from './us-government';

const SEARCH = 'https://api.sam.gov/opportunities/v2/search';
const TEST_HOST_SEARCH = 'https://api-alpha.sam.gov/prodlike/opportunities/v2/search';
const KEY = 'SAM_API_KEY';
const PAGE_SIZE = 1000;
/** These announce a decision, and invite no response. */
const DECIDED = /award notice|justification/i;

const Page = z
  .object({ totalRecords: z.int(), opportunitiesData: z.array(z.unknown()).default([]) })
  .refine(
    ({ totalRecords, opportunitiesData }) => totalRecords === 0 || opportunitiesData.length > 0,
    'It counts notices, but lists none.',
  );

const optional = z
  .string()
  .nullish()
  .transform((text) => text?.trim() || null);

/** A date lasts to its end. A time with no zone is read as UTC, which is early for any American office. */
function deadlineOf(text: string | null): string | null {
  const stamp = text?.includes('T') ? text : `${text}T23:59:59`;
  const time = Date.parse(/T.*(Z|[+-]\d\d:?\d\d)$/.test(stamp) ? stamp : `${stamp}Z`);
  return text && !Number.isNaN(time) ? new Date(time).toISOString() : null;
}

// Points of contact name people, and are left out.
const Row = z.object({
  noticeId: z.string(),
  title: z.string(),
  solicitationNumber: optional,
  fullParentPathName: optional,
  postedDate: z.string(),
  type: z.string(),
  responseDeadLine: optional,
  naicsCode: optional,
  typeOfSetAsideDescription: optional,
  active: z.string(),
  uiLink: optional,
});

function toNotice(row: z.infer<typeof Row>): Notice | [] {
  const [keyword] = procurementTermsIn(row.title);
  if (!keyword || DECIDED.test(row.type)) return [];
  return {
    notice_id: row.noticeId,
    title: oneLine(row.title),
    solicitation_number: row.solicitationNumber,
    agency: row.fullParentPathName?.split('.')[0] ?? null,
    agency_path: row.fullParentPathName,
    notice_type: row.type,
    posted_date: row.postedDate.slice(0, 10),
    response_deadline: deadlineOf(row.responseDeadLine),
    naics_code: row.naicsCode,
    set_aside: row.typeOfSetAsideDescription,
    active: row.active === 'Yes',
    ui_link: row.uiLink,
    matched_keyword: keyword,
  };
}

function searchUrls({ now, setting }: Collecting): string[] {
  const american = (day: string): string => day.replace(/(\d+)-(\d+)-(\d+)/, '$2/$3/$1');
  const window = { postedFrom: american(addDays(dayOf(now), 1 - NOTICE_WINDOW_DAYS)), postedTo: american(dayOf(now)) };
  const common = { ...window, limit: String(PAGE_SIZE), api_key: setting(KEY) ?? '' };
  return PROCUREMENT_TERMS.map((title) => `${SEARCH}?${new URLSearchParams({ ...common, title }).toString()}`);
}

export const samOpportunities = defineSource({
  id: 'sam-opportunities',
  attribution: usGovernmentWork('SAM.gov contract opportunities', 'https://sam.gov'),
  schedule: '30 11 * * *',
  datasets: [solicitations],
  urls: [SEARCH, TEST_HOST_SEARCH],
  requires: [KEY],
  provenOnRealAnswer: true,
  async collect(run) {
    const notices: Notice[] = [];
    let isAnswered = false;
    for (const url of await run.http.listing([SEARCH, TEST_HOST_SEARCH], searchUrls(run))) {
      // A basic key allows about ten requests a day, so none is spent on a retry.
      const { status, body } = await run.http.get(url, { attempts: 1, allowStatus: [404] });
      // SAM.gov documents 404 as "no data found".
      if (status === 404) continue;
      isAnswered = true;
      const page = parseJson(url, body, Page);
      if (page.opportunitiesData.length >= PAGE_SIZE && page.totalRecords > PAGE_SIZE)
        throw new SourceError('too_large', `One term matches over ${PAGE_SIZE} notices.`);
      notices.push(...run.keepValid(Row, page.opportunitiesData).flatMap(toNotice));
    }
    if (!isAnswered) throw new SourceError('refused', 'Every search answered 404, so the address or the key is wrong.');
    await run.snapshot(solicitations, notices);
  },
});
