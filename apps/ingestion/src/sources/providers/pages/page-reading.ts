import type { ProviderIncident, ProviderState } from '@fairfeed/contracts/providers';
import { z } from 'zod';

export type Severity = ProviderIncident['severity'];

export interface PageIncident extends Pick<ProviderIncident, 'id' | 'title' | 'phase' | 'severity' | 'url'> {
  /** The text of its updates, where the page gives that. */
  updates?: string;
  startedAt: Date;
  resolvedAt: Date | null;
  /** Empty where the page does not say. */
  components: { id: string; name: string }[];
}

/** A status page of any kind, in one vocabulary. */
export interface PageReading {
  indicator: ProviderState;
  components: { id: string; name: string; status: ProviderState }[];
  incidents: PageIncident[];
}

/** How a reader gets at a page. A document that is missing or malformed throws. */
export interface PageAccess {
  now: Date;
  json<T>(url: string, schema: z.ZodType<T>): Promise<T>;
  text(url: string): Promise<string>;
}

export type PageReader = (url: string, access: PageAccess) => Promise<PageReading>;

const WORDS: Record<Exclude<ProviderState, 'unknown'>, string[]> = {
  operational: ['none', 'operational', 'up', 'maintenance', 'undermaintenance'],
  degraded: ['minor', 'degraded', 'degradedperformance', 'partialoutage', 'minoroutage', 'hasissues'],
  down: ['major', 'critical', 'majoroutage', 'fulloutage', 'downtime'],
};

/** The state that a page's word stands for, on any platform. */
export function stateOf(word: string): ProviderState {
  const squashed = word.toLowerCase().replaceAll('_', '');
  const states = Object.keys(WORDS) as (keyof typeof WORDS)[];
  return states.find((state) => WORDS[state].includes(squashed)) ?? 'unknown';
}

/** Trouble outranks an unreadable word, and that outranks health. */
export function worstState(states: readonly ProviderState[]): ProviderState {
  return (['down', 'degraded', 'unknown'] as const).find((state) => states.includes(state)) ?? 'operational';
}

/** For pages that are nothing but a list of incidents. */
export function readingFromIncidents(incidents: PageIncident[]): PageReading {
  const open = incidents.filter(({ phase, severity }) => phase !== 'resolved' && severity !== 'informational');
  const indicator = worstState(open.map(({ severity }) => (severity === 'critical' ? 'down' : 'degraded')));
  return { indicator, components: [], incidents };
}

export function phaseOf(word: string): PageIncident['phase'] {
  if (/^(resolved|postmortem|completed)$/i.test(word)) return 'resolved';
  return /^monitoring$/i.test(word) ? 'monitoring' : 'investigating';
}

export const Moment = z.string().pipe(z.coerce.date());

/** A list in which one malformed row does not cost the others. */
export function soundRows<Row extends z.ZodType>(row: Row): z.ZodType<z.output<Row>[]> {
  return z.array(z.unknown()).transform((rows) => rows.flatMap((each) => row.safeParse(each).data ?? []));
}
