import { Kept } from '../kept';

export interface Payment {
  txHash: `0x${string}`;
  memo: string;
}

const KEY = 'unconfirmed-payment';

/** A transfer that has been sent and not yet turned into credits. It outlives the tab, so that it cannot be stranded. */
export const unconfirmed = {
  payment: new Kept(JSON.parse(localStorage.getItem(KEY) ?? 'null') as Payment | null),
  keep(payment: Payment): void {
    localStorage.setItem(KEY, JSON.stringify(payment));
    this.payment.set(payment);
  },
  forget(): void {
    localStorage.removeItem(KEY);
    this.payment.set(null);
  },
};
