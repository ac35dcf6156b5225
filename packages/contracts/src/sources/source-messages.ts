import { z } from 'zod';
import { Attribution } from '../core/attribution';
import { defineEvent, defineMessage } from '../core/message';

/** `partial`: some of it could be read. `unchanged`: the upstream said that nothing had changed. */
export const CaptureOutcome = z.enum(['ok', 'unchanged', 'partial', 'failed']);
export type CaptureOutcome = z.infer<typeof CaptureOutcome>;

export const FailureKind = z.enum([
  'unreachable',
  'refused',
  'malformed',
  'too_large',
  'shrunken',
  'timeout',
  'internal',
]);
export type FailureKind = z.infer<typeof FailureKind>;

export const CaptureSummary = z.object({
  number: z.number(),
  capturedAt: z.string(),
  outcome: CaptureOutcome,
  failure: FailureKind.nullable(),
  message: z.string().nullable(),
  added: z.number(),
  changed: z.number(),
  removed: z.number(),
  dropped: z.number(),
});
export type CaptureSummary = z.infer<typeof CaptureSummary>;

export const SourceStatus = z.object({
  id: z.string(),
  datasets: z.array(z.string()),
  attribution: Attribution,
  schedule: z.string(),
  /** Why the source does not run, naming the setting that turns it on. */
  offReason: z.string().nullable(),
  /** An operator has stopped its polls. Its data is still served, and goes on ageing. */
  paused: z.boolean().optional(),
  /** True until the run that is due has ended, well or badly. */
  due: z.boolean(),
  /** `fairfeed backfill` can import its past. */
  hasHistory: z.boolean().optional(),
  /** What the data's age counts from. Null when it has never loaded or its age is unknown. */
  asOf: z.string().nullable(),
  lastCapture: CaptureSummary.nullable(),
});
export type SourceStatus = z.infer<typeof SourceStatus>;

export const listSources = defineMessage({
  subject: 'ingestion.sources',
  callers: ['operator'],
  request: z.object({}),
  reply: z.array(SourceStatus),
});

/** Polls now, and replies once the captures are committed and announced. No ids means every source that is on. */
export const runSources = defineMessage({
  subject: 'ingestion.run',
  callers: ['operator'],
  request: z.object({ ids: z.array(z.string()), acceptShrink: z.boolean().optional() }),
  reply: z.array(SourceStatus),
  timeoutMs: 3_600_000,
});

export const BackfillProgress = z.object({
  id: z.string(),
  /** In days. Those that cannot be had count as done, and as skipped. */
  done: z.number(),
  total: z.number(),
  skipped: z.number(),
  /** How long a host must be left alone before the next step. */
  waitMs: z.number(),
  problem: z.string().nullable(),
});
export type BackfillProgress = z.infer<typeof BackfillProgress>;

/** Imports the next piece of a source's past. */
export const backfillStep = defineMessage({
  subject: 'ingestion.backfill',
  callers: ['operator'],
  request: z.object({ id: z.string(), since: z.iso.date() }),
  reply: BackfillProgress,
  timeoutMs: 3_600_000,
});

/** Undoes a capture of a paused source, and every later one. */
export const revertCapture = defineMessage({
  subject: 'ingestion.revert',
  callers: ['operator'],
  request: z.object({ id: z.string(), number: z.int().positive() }),
  reply: z.array(SourceStatus),
  timeoutMs: 3_600_000,
});

export const captureCommitted = defineEvent({
  subject: 'events.capture',
  publisher: 'ingestion',
  listeners: ['gateway', 'verdict-engine', 'watch-dispatcher'],
  payload: z.object({ number: z.number(), source: z.string() }),
});
