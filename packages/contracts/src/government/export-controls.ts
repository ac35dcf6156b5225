import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { day } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice } from '../core/input';
import { openWindow } from '../core/window';
import { provenance } from './provenance';

const CATEGORIES = [
  'entity-list',
  'compute-threshold',
  'license-policy',
  'due-diligence',
  'model-weights',
  'other',
] as const;

export const Control = z.object({
  id: z.string(),
  title: z.string(),
  doc_type: z.string(),
  category: z.enum(CATEGORIES),
  abstract: z.string().nullable(),
  publication_date: z.iso.date(),
  source_url: z.string(),
  agency: z.literal('BIS'),
});
export type Control = z.infer<typeof Control>;

export const exportControls = defineDataset({
  name: 'export-controls',
  summary: 'Rules and notices of the US Bureau of Industry and Security that bear on AI and chips.',
  covers: 'all',
  record: Control,
  key: (control) => control.id,
});

export const recentControls = defineEndpoint({
  path: '/api/export-controls/ai',
  summary: 'List the latest 30 US export-control actions on AI and chips.',
  access: free,
  datasets: [exportControls],
  response: z.object({
    ...provenance,
    total: z.int(),
    by_category: z.record(z.string(), z.int()),
    recent: z.array(Control),
  }),
});

export const controlHistory = defineEndpoint({
  path: '/api/premium/export-controls/ai/history',
  summary: 'List every US export-control action on AI and chips, by date and category.',
  notes: [
    'A document of the Bureau of Industry and Security is kept if its title or abstract names advanced computing, ' +
      'semiconductors, artificial intelligence, the Entity List, integrated circuits or model weights. Not every ' +
      'change to the Entity List concerns AI.',
    'With no `from` or `to`, the whole history is listed.',
  ],
  access: paid(1, { freeSibling: recentControls.path }),
  datasets: [exportControls],
  query: z.object({ from: day().optional(), to: day().optional(), category: choice(CATEGORIES).optional() }),
  window: openWindow(exportControls),
  response: z.object({ ...provenance, total: z.int(), events: z.array(Control) }),
});
