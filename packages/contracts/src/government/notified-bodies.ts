import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { day } from '../core/date-input';
import { defineEndpoint, paid } from '../core/endpoint';
import { choice } from '../core/input';
import { openWindow } from '../core/window';
import { provenance } from './provenance';

const LEGISLATION_IDS = ['168380', '167953', '164702'] as const;
export const LEGISLATION: Record<(typeof LEGISLATION_IDS)[number], string> = {
  168380: 'AI Act',
  167953: 'Cyber Resilience Act',
  164702: 'EUCC',
};

export const Designation = z.object({
  legislation_id: z.enum(LEGISLATION_IDS),
  organisation: z.string(),
  notification_id: z.string(),
  body: z.string(),
  body_display: z.string().nullable(),
  country: z.string().nullable(),
  status_id: z.string(),
  scope: z.array(z.string()),
});
export type Designation = z.infer<typeof Designation>;

export const notifiedBodies = defineDataset({
  name: 'eu-notified-bodies',
  summary: 'The bodies designated under the EU AI Act, the Cyber Resilience Act and EUCC.',
  record: Designation,
  key: ({ legislation_id, organisation }) => `${legislation_id} ${organisation}`,
});

const EVENT_TYPES = ['designation_first_seen', 'status_change', 'scope_change', 'delisted'] as const;

export const DesignationEvent = Designation.omit({ organisation: true, status_id: true, scope: true }).extend({
  type: z.enum(EVENT_TYPES),
  observed_at: z.string(),
  legislation: z.string(),
  detail: z.string(),
});
export type DesignationEvent = z.infer<typeof DesignationEvent>;

export const notifiedBodyHistory = defineEndpoint({
  path: '/api/premium/eu-ai-act/notified-bodies/history',
  summary: "List the changes seen in the EU's register of bodies that certify AI and cybersecurity, oldest first.",
  notes: [
    'The log holds what changed between two readings of the register. It covers the AI Act (`168380`), the Cyber ' +
      "Resilience Act (`167953`) and EUCC (`164702`). The register's status codes are passed on as numbers.",
    'The first reading is the baseline, and gives no events. A reading that ends early changes nothing.',
  ],
  access: paid(1),
  datasets: [notifiedBodies],
  query: z.object({
    from: day().optional(),
    to: day().optional(),
    legislation_id: choice(LEGISLATION_IDS, {
      'ai act': '168380',
      'cyber resilience act': '167953',
      cra: '167953',
      eucc: '164702',
    }).optional(),
    type: choice(EVENT_TYPES).optional(),
  }),
  window: openWindow(notifiedBodies),
  response: z.object({
    ...provenance,
    baseline_established_at: z.string().nullable(),
    total: z.int(),
    events: z.array(DesignationEvent),
  }),
});
