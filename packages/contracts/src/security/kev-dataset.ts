import { z } from 'zod';
import { defineDataset } from '../core/dataset';

export const KevEntry = z.object({
  cveID: z.string(),
  vendorProject: z.string(),
  product: z.string(),
  vulnerabilityName: z.string(),
  dateAdded: z.string(),
  shortDescription: z.string(),
  requiredAction: z.string(),
  dueDate: z.string(),
  knownRansomwareCampaignUse: z.string().nullable(),
  notes: z.string().nullable(),
  cwes: z.array(z.string()),
});
export type KevEntry = z.infer<typeof KevEntry>;

export const kevEntries = defineDataset({
  name: 'kev',
  summary: 'Vulnerabilities that CISA knows to be exploited.',
  covers: 'all',
  record: KevEntry,
  key: (entry) => entry.cveID,
});

export const kevCatalog = defineDataset({
  name: 'kev-catalog',
  summary: 'The version of the KEV catalog.',
  record: z.object({ catalogVersion: z.string(), dateReleased: z.string() }),
  key: () => 'catalog',
  public: false,
});
