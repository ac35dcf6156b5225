import { compare } from './compare';
import { breakLedger, runFaults, startFaultFleet } from './fault-run';
import { VICTIMS } from './troubles';

describe('a short fault run', () => {
  let fleet;
  beforeAll(async () => void (fleet = await startFaultFleet(1)));
  afterAll(() => fleet?.stop());

  test('kills each process once under load, among the other faults, and finds every promise kept', async () => {
    const report = await runFaults(fleet, { kills: VICTIMS.length, seed: 'short' });

    expect(report.violations).toEqual([]);
    expect(Object.keys(report.kills).sort()).toEqual(VICTIMS.toSorted());
    expect(Math.min(...Object.values(report.faults), report.x402_payments, report.child_tokens.made)).toBeGreaterThan(
      0,
    );
    expect(Math.min(report.payments, report.charges, report.replies[503], report.checkpoints)).toBeGreaterThan(1);
  });

  test('fails once the ledger is broken', async () => {
    await breakLedger(fleet);

    const { violations } = await runFaults(fleet, { kills: 0, seed: 'broken' });

    expect(violations).toEqual(
      expect.arrayContaining([expect.stringMatching(/^Credits created/), expect.stringMatching(/^Audit/)]),
    );
  });
});

describe('the comparison', () => {
  const answer = { signature: 's', credits: 1, idempotencyKey: 'key' };
  const seen = {
    trials: new Set(['w']),
    budgets: new Map(),
    dropped: new Map(),
    charges: new Map([
      ['r1', answer],
      ['r2', answer],
    ]),
  };
  const books = (balance, ...receiptIds) => ({
    transfers: [
      { payer: 'w', microUsdc: 1e6 },
      { payer: 'w', microUsdc: 20_000 },
    ],
    recovered: new Map([['w', balance]]),
    charges: receiptIds.map((receiptId) => ({ receiptId, signature: 's', credits: 1, wallet: 'w' })),
  });

  test.each([
    [books(125, 'r1'), /^$/],
    [books(175, 'r1'), /^Credits created/],
    [books(124, 'r1'), /^Credits lost/],
    [books(125, 'unseen'), /^Charged without an answer/],
    [books(124, 'r1', 'r2'), /^Charged twice/],
  ])('names each kind of violation (%#)', (aftermath, violation) => {
    expect(compare(seen, aftermath).join()).toMatch(violation);
  });

  test('names a child that passed its budget', () => {
    const charges = new Map(['r1', 'r2'].map((id) => [id, { signature: 's', credits: 1, token: 'child' }]));

    expect(compare({ ...seen, charges, budgets: new Map([['child', 1]]) }, books(124, 'r1', 'r2'))).toEqual([
      'A child token spent 2, over its budget.',
    ]);
  });
});
