import { kevCatalog, kevEntries } from '@fairfeed/contracts/security';
import { z } from 'zod';
import { defineSource, SourceError } from '../../collecting';
import { parseJson } from '../../collecting/upstream/http';

const FEED = 'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json';

/** CISA's own copy. Its site refuses some clouds. */
const MIRROR = 'https://raw.githubusercontent.com/cisagov/kev-data/develop/known_exploited_vulnerabilities.json';

const Feed = z.object({
  catalogVersion: z.string(),
  dateReleased: z.string(),
  vulnerabilities: z.array(z.unknown()).min(1),
});

const words = z.string().trim();
const Keyed = z.object({ cveID: words.toUpperCase().regex(/^CVE-\d{4}-\d{4,19}$/) });
const Row = Keyed.extend({
  vendorProject: words,
  product: words,
  vulnerabilityName: words,
  dateAdded: z.iso.date(),
  shortDescription: words,
  requiredAction: words,
  dueDate: z.iso.date(),
  // CISA's schema leaves these three optional.
  knownRansomwareCampaignUse: words.nullable().default(null),
  notes: words.nullable().default(null),
  cwes: z.array(words).default([]),
});

export const cisaKev = defineSource({
  id: 'cisa-kev',
  attribution: {
    source: 'CISA Known Exploited Vulnerabilities Catalog',
    source_url: 'https://www.cisa.gov/known-exploited-vulnerabilities-catalog',
    license: 'CC0-1.0',
    redistribution: 'commercial-permitted',
  },
  schedule: '30 * * * *',
  datasets: [kevEntries, kevCatalog],
  urls: [FEED, MIRROR],
  conditional: true,
  urgent: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot, stored }) {
    const { body, from } = await http.get(FEED, { mirrors: [MIRROR] });
    const { vulnerabilities, ...release } = parseJson(from, body, Feed);
    const [held] = await stored(kevCatalog);
    if (from === MIRROR && held && Date.parse(release.dateReleased) < Date.parse(held.body.dateReleased))
      throw new SourceError('unreachable', 'cisa.gov could not be read, and its mirror is behind what is held.');
    await snapshot(
      kevEntries,
      keepValid(Row, vulnerabilities, {
        maxDroppedPct: 2,
        dataset: kevEntries,
        key: (row) => Keyed.parse(row).cveID,
        subjects: (row) => [Row.pick({ product: true }).parse(row).product],
      }),
    );
    await snapshot(kevCatalog, [release]);
  },
});
