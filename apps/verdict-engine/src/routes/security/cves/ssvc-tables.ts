// CISA's two decision tables, as CERT/CC publishes them in github.com/CERTCC/SSVC, under data/csv/cisa.
import type { SsvcDecision } from '@fairfeed/contracts/security';

export interface Ratings {
  exploitation: string | null;
  automatable: string | null;
  technical_impact: string | null;
}

/** Version 2.0.3. By exploitation, automatable and technical impact: the decisions at low, medium and high stakes. */
const DECISIONS: Record<string, [SsvcDecision, SsvcDecision, SsvcDecision]> = {
  'none no partial': ['track', 'track', 'track'],
  'none no total': ['track', 'track', 'track*'],
  'none yes partial': ['track', 'track', 'attend'],
  'none yes total': ['track', 'track', 'attend'],
  'poc no partial': ['track', 'track', 'track*'],
  'poc no total': ['track', 'track*', 'attend'],
  'poc yes partial': ['track', 'track', 'attend'],
  'poc yes total': ['track', 'track*', 'attend'],
  'active no partial': ['track', 'track', 'attend'],
  'active no total': ['track', 'attend', 'act'],
  'active yes partial': ['attend', 'attend', 'act'],
  'active yes total': ['attend', 'act', 'act'],
};

const AT_UPGRADE = 'fix on system upgrade';
const WITH_FORENSICS = '3 days & forensic investigation';

/** BOD 26-04, version 1.0.0. By KEV, automatable and technical impact: the time to fix when not exposed, and when exposed. */
const TIMELINES: Record<string, [string, string]> = {
  'false no partial': [AT_UPGRADE, '60 days'],
  'false no total': [AT_UPGRADE, '14 days'],
  'false yes partial': ['60 days', '14 days'],
  'false yes total': ['60 days', '3 days'],
  'true no partial': ['14 days', '14 days'],
  'true no total': ['14 days', WITH_FORENSICS],
  'true yes partial': ['14 days', '3 days'],
  'true yes total': [WITH_FORENSICS, WITH_FORENSICS],
};

/** Null for a rating that is lacking, or that the table does not know. */
export function decisionsFor(ratings: Ratings): Record<'low' | 'medium' | 'high', SsvcDecision> | null {
  // CVE records say "poc" where the table says "public poc".
  const row =
    DECISIONS[`${ratings.exploitation?.replace('public ', '')} ${ratings.automatable} ${ratings.technical_impact}`];
  return row ? { low: row[0], medium: row[1], high: row[2] } : null;
}

export function timelinesFor(
  isOnKev: boolean,
  ratings: Ratings,
): { if_not_exposed: string; if_exposed: string } | null {
  const row = TIMELINES[`${isOnKev} ${ratings.automatable} ${ratings.technical_impact}`];
  return row ? { if_not_exposed: row[0], if_exposed: row[1] } : null;
}
