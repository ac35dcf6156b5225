import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ssvcVerdictHandler } from './ssvc';
import { decisionsFor, timelinesFor } from './ssvc-tables';

const REAL = process.env.FAIRFEED_REAL_FILES;
const rowsOf = (name) =>
  readFileSync(join(REAL, 'upstreams', name), 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(',').slice(1));
const decide = (input, ssvc, { isOnKev = false, state = 'PUBLISHED' } = {}) =>
  (ssvcVerdictHandler as any).decide({ cve: 'CVE-1990-1', ...input }, { facts: { state, ssvc }, isOnKev });
const quiet = { exploitation: 'none', automatable: 'yes', technical_impact: 'total' };

(REAL ? describe : describe.skip)("CISA's own tables", () => {
  test('every decision agrees', () => {
    const rows = rowsOf('cisa_coordinator_2_0_3.csv');

    expect(rows).toHaveLength(36);
    for (const [exploitation, automatable, technical_impact, stakes, decision] of rows)
      expect(decisionsFor({ exploitation, automatable, technical_impact })[stakes]).toBe(decision);
  });

  test('every timeline agrees', () => {
    const rows = rowsOf('cisa_bod_26_04_1_0_0.csv');

    expect(rows).toHaveLength(16);
    for (const [kev, exposed, automatable, technical_impact, timeline] of rows) {
      const found = timelinesFor(kev === 'yes', { exploitation: null, automatable, technical_impact });
      expect(exposed === 'yes' ? found.if_exposed : found.if_not_exposed).toBe(timeline);
    }
  });
});

test('KEV outranks a rating that was never revised', () => {
  const input = { mission_wellbeing: 'high', publicly_exposed: false };

  expect(decide(input, quiet).body).toMatchObject({ decision: 'attend', remediation: { timeline: '60 days' } });
  expect(decide(input, quiet, { isOnKev: true }).body.decision).toBe('act');
});

test('stakes that were assumed are said to be so', () => {
  expect(decide({}, quiet).body.not_measured[0]).toContain('medium was assumed');
});

test.each([
  ['no ratings', null, { isOnKev: true }],
  ['a rating that is lacking', { ...quiet, automatable: null }, {}],
  ['a rejected record', quiet, { state: 'REJECTED' }],
])('%s gives no decision, and is free', (_name, ssvc, more) => {
  expect(decide({}, ssvc, more)).toMatchObject({
    noCharge: 'empty_result',
    body: { decision: null, remediation: null },
  });
});
