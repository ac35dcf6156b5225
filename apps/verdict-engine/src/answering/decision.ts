import type { NoChargeReason } from '@fairfeed/contracts';

/** What only the handler knows about how fresh its answer is. */
export interface Grounds {
  /** The sources whose records the answer rests on, where that is not all of a dataset's. Each must be fresh. */
  sources?: readonly string[];
  /** The answer is about a time wholly in the past, so it cannot go stale. */
  settled?: boolean;
  /** When the subject itself was last read, where that can be earlier than its source's last capture. Null: unknown. */
  asOf?: Date | null;
  /** Sent as `empty_reason` if the answer is empty. */
  whyEmpty?: string;
}

/** A handler's result. For an unknown subject or bad input, it throws an `ApiError` instead. */
export interface Decision<Body> extends Grounds {
  body: Body;
  noCharge: NoChargeReason | null;
}

export function billable<Body>(body: Body, grounds: Grounds = {}): Decision<Body> {
  return { ...grounds, body, noCharge: null };
}

/** Served with 200 and never charged. */
export function notBillable<Body>(reason: NoChargeReason, body: Body, grounds: Grounds = {}): Decision<Body> {
  return { ...grounds, body, noCharge: reason };
}

/** Billable when there is something in it, and otherwise a free `empty_result`. */
export function billableIf<Body>(hasData: boolean, body: Body, grounds: Grounds = {}): Decision<Body> {
  return hasData ? billable(body, grounds) : notBillable('empty_result', body, grounds);
}
