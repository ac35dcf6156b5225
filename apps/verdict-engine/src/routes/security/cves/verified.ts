import { ApiError, type ResponseOf } from '@fairfeed/contracts';
import {
  cveRecordLookup,
  epssScoresLookup,
  verifiedCve,
  type CveFacts,
  type EpssScore,
  type KevEntry,
} from '@fairfeed/contracts/security';
import { billable, defineHandler } from '../../../answering';
import { kevView } from '../../../knowledge/advisories/exploitation';
import type { Flaw } from '../../../knowledge/advisories/flaw';
import { loadFlawsOfCves } from '../../../knowledge/advisories/package-facts';
import { unlessUnavailable } from '../../../answering/optional-lookup';

/** An EPSS probability below this, for a flaw known to be exploited, is worth saying. */
const UNLIKELY = 0.1;

interface Accounts {
  cve: CveFacts | null;
  kev: KevEntry | null;
  epss: EpssScore | null;
  flaws: Flaw[];
}

export function findDisagreements({
  cve,
  kev,
  epss,
  flaws,
}: Accounts): ResponseOf<typeof verifiedCve>['disagreements'] {
  const rating = cve?.ssvc?.exploitation;
  const otherwiseRated = flaws.find(({ severity }) => severity !== 'unknown' && severity !== cve?.severity);
  const found = [
    kev &&
      rating &&
      rating !== 'active' &&
      ([
        'exploitation',
        `KEV lists it since ${kev.dateAdded}, while SSVC rates its exploitation "${rating}".`,
      ] as const),
    !kev &&
      rating === 'active' &&
      (['exploitation', 'SSVC rates its exploitation "active", while KEV does not list it.'] as const),
    kev &&
      epss &&
      Number(epss.epss) < UNLIKELY &&
      (['exploitation', `KEV lists it, while EPSS gives it a probability of only ${Number(epss.epss)}.`] as const),
    cve &&
      cve.severity !== 'unknown' &&
      otherwiseRated &&
      (['severity', `The CVE record rates it ${cve.severity}, and OSV ${otherwiseRated.severity}.`] as const),
    cve?.state === 'REJECTED' &&
      (kev || flaws.length > 0) &&
      (['validity', `The CVE was rejected, while ${kev ? 'KEV' : 'OSV'} still lists it.`] as const),
  ];
  return found.flatMap((each) => (each ? { topic: each[0], detail: each[1] } : []));
}

export const verifiedCveHandler = defineHandler(verifiedCve, {
  async load({ cve_id }, store) {
    const [record, scores, kev, flaws] = await Promise.all([
      unlessUnavailable(store.lookUp(cveRecordLookup, cve_id)),
      unlessUnavailable(store.aside.lookUp(epssScoresLookup, { cves: [cve_id], series: false })),
      store.view(kevView),
      loadFlawsOfCves(store, [cve_id]),
    ]);
    const accounts: Accounts = {
      cve: record?.facts ?? null,
      kev: kev.byCve.get(cve_id) ?? null,
      epss: scores?.[0] ?? null,
      flaws,
    };
    return { accounts, unavailable: [...(record !== undefined ? [] : ['cve', 'ssvc']), ...(scores ? [] : ['epss'])] };
  },
  decide({ cve_id }, { accounts, unavailable }) {
    const { cve, kev, epss, flaws } = accounts;
    const ssvc = cve?.ssvc ?? null;
    const confirmedBy = Object.entries({ cve, kev, epss, osv: flaws[0], ssvc }).flatMap(([name, account]) =>
      account ? name : [],
    );
    if (!confirmedBy.length && unavailable.includes('cve'))
      throw new ApiError(
        'upstream_unavailable',
        `The CVE list could not be read, and no other source names ${cve_id}.`,
      );
    if (!confirmedBy.length)
      throw new ApiError('cve_not_found', `No source names ${cve_id}.`, {
        hint: 'An id that is only reserved has no record yet.',
      });
    const rejected = cve?.state === 'REJECTED';
    return billable({
      cve_id,
      rejected,
      // A rejected record withdraws the id, so it confirms nothing. Whoever still lists it is under `disagreements`.
      confirmed_by: rejected ? [] : confirmedBy,
      unavailable,
      exploited: kev !== null || ssvc?.exploitation === 'active',
      cve,
      kev,
      epss,
      ssvc,
      osv: flaws.map((flaw) => ({ ...flaw, affected_version_ranges: flaw.ranges, fixed_versions: flaw.fixedVersions })),
      disagreements: findDisagreements(accounts),
    });
  },
});
