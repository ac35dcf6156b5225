import type { Seen } from './seen';

/** What the chain and the fleet say once a run has settled. Wallets are in lower case. */
export interface Aftermath {
  /** From the chain's own logs. */
  transfers: { payer: string; microUsdc: number }[];
  /** What each wallet's signature recovers, over HTTP. */
  recovered: Map<string, number>;
  charges: { receiptId: string; signature: string; credits: number; wallet: string }[];
}

/** The published prices of the amounts that the buyers pay, written out here and not computed. */
const CREDITS_FOR_MICRO_USDC: Record<number, number> = { 20_000: 1, 1e6: 50, 5e6: 275, 200e6: 16_000 };
const WELCOME_BONUS = 50;
const TRIAL = 25;

export function chargedToChildren(
  seen: Pick<Seen, 'charges' | 'budgets'>,
  { charges }: Pick<Aftermath, 'charges'>,
): Map<string, number> {
  const charged = new Map<string, number>();
  for (const { receiptId, credits } of charges) {
    const token = seen.charges.get(receiptId)?.token;
    if (token && seen.budgets.has(token)) charged.set(token, (charged.get(token) ?? 0) + credits);
  }
  return charged;
}

/** Each way in which the books differ from what the clients saw. */
export function compare(
  seen: Pick<Seen, 'trials' | 'charges' | 'budgets' | 'dropped'>,
  { transfers, recovered, charges }: Aftermath,
): string[] {
  const violations: string[] = [];
  const owed = new Map([...recovered.keys()].map((wallet) => [wallet, seen.trials.has(wallet) ? TRIAL : 0]));
  const add = (wallet: string, credits: number): unknown => owed.set(wallet, (owed.get(wallet) ?? 0) + credits);

  for (const { payer, microUsdc } of transfers) add(payer, CREDITS_FOR_MICRO_USDC[microUsdc] ?? NaN);
  const buyers = new Set(transfers.filter(({ microUsdc }) => microUsdc >= 1e6).map(({ payer }) => payer));
  for (const wallet of buyers) add(wallet, WELCOME_BONUS);

  const chargedKeys = new Set<string>();
  for (const { receiptId, signature, credits, wallet } of charges) {
    add(wallet, -credits);
    const answer = seen.charges.get(receiptId);
    if (answer?.signature !== signature || answer.credits !== credits) {
      violations.push(`Charged without an answer: ${receiptId}.`);
    } else if (answer.idempotencyKey) {
      if (chargedKeys.has(answer.idempotencyKey))
        violations.push(`Charged twice for one Idempotency-Key: ${receiptId}.`);
      chargedKeys.add(answer.idempotencyKey);
    }
  }

  for (const [child, credits] of chargedToChildren(seen, { charges })) {
    if (credits > (seen.budgets.get(child) ?? 0)) violations.push(`A child token spent ${credits}, over its budget.`);
  }

  for (const [wallet, due] of owed) {
    const has = recovered.get(wallet) ?? 0;
    // What was spent or held of a payment when the chain dropped it is the operator's loss.
    if (has < due || has > due + (seen.dropped.get(wallet) ?? 0))
      violations.push(`Credits ${has > due ? 'created' : 'lost'}: ${wallet} has ${has} and is owed ${due}.`);
  }
  return violations;
}
