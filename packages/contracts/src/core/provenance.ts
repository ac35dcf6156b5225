import { z } from 'zod';
import { Attribution } from './attribution';

/** Where an answer's data came from, as the pipeline saw it being read. */
export interface Provenance {
  /** One block for every source in the evidence. */
  attribution: Attribution;
  /** Of the route's main dataset or look-up alone. */
  lead: Attribution;
  /** The newest capture of that. */
  capturedAt: string | null;
  /** What the answer's age counts from. */
  asOf: string | null;
  /** The day that `as_of` came to, when it was given. */
  dayAsked: string | null;
  /** Whether a look-up was answered from its cache. */
  origin: 'live' | 'cache';
  byDataset(): ReadonlyMap<string, Attribution>;
}

/** A field of a response that the pipeline fills, and no handler. */
export type Filled<Schema extends z.ZodType = z.ZodType> = Schema & {
  fill(provenance: Provenance, findings: Record<string, unknown>): z.input<Schema>;
};

export function filledWith<Schema extends z.ZodType>(schema: Schema, fill: Filled<Schema>['fill']): Filled<Schema> {
  return Object.assign(schema.clone(), { fill });
}

export const isFilled = (schema: z.ZodType): schema is Filled => 'fill' in schema;

const time = z.string().nullable();

/** The fields that say where an answer came from. A response gives each the name that it has on the wire. */
export const filled = {
  attribution: filledWith(Attribution, ({ attribution }) => attribution),
  leadAttribution: filledWith(Attribution, ({ lead }) => lead),
  source: filledWith(z.string(), ({ lead }) => lead.source),
  license: filledWith(z.string(), ({ lead }) => lead.license),
  capturedAt: filledWith(time, ({ capturedAt }) => capturedAt),
  asOf: filledWith(time, ({ asOf }) => asOf),
  dayAsked: filledWith(time, ({ dayAsked }) => dayAsked),
  fetchedAt: filledWith(z.string(), ({ capturedAt }) => capturedAt ?? ''),
  origin: filledWith(z.enum(['live', 'cache']), ({ origin }) => origin),
};

/** On a row of a list whose parts are read one by one. */
export const staleMark = z.literal(true).optional().describe('This row has not been read within the freshness limit.');

export const SourceCredit = z.object({ name: z.string(), url: z.string().nullable(), license: z.string() });

export function creditTo({ source, source_url, license }: Attribution): z.infer<typeof SourceCredit> {
  return { name: source, url: source_url, license };
}
