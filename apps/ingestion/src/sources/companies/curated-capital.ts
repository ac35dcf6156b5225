import { decimal, flag, integer, text } from '@fairfeed/contracts';
import { capitalCycles, fundingCommitments } from '@fairfeed/contracts/companies';
import { z } from 'zod';
import { defineCuratedSource, provenance } from '../../collecting';

const brand = text().toLowerCase().nullable().default(null);
const note = text(500).nullable().default(null);

export const fundingCommitmentsFile = defineCuratedSource({
  file: 'funding-commitments.yaml',
  dataset: fundingCommitments,
  row: z.strictObject({
    id: text(),
    investor: text(),
    recipient: text(),
    amount_usd_max: integer({ min: 1 }),
    silicon_dependency: brand,
    investor_silicon_brand: brand,
    note,
    ...provenance,
  }),
});

export const capitalCyclesFile = defineCuratedSource({
  file: 'capital-cycles.yaml',
  dataset: capitalCycles,
  row: z.strictObject({
    id: text(),
    name: text(),
    peak_capex_pct_gdp: decimal({ max: 100 }).nullable(),
    annual_capex_usd_b: decimal().nullable().default(null),
    in_progress: flag().default(false),
    note,
    ...provenance,
  }),
});
