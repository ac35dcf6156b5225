import type { NoChargeReason } from '@fairfeed/contracts';
import type { Basis } from '@fairfeed/datastore';

/** What only the handler knows of its answer. The pipeline draws the conclusions. */
export interface Grounds {
  /** Where the answer rests on only some of a dataset. */
  restsOn?: readonly Basis[];
  /** When the subject itself was last read, where its own records say so. Null: unknown. */
  asOf?: Date | null;
  /** The points, findings or samples in the answer, which are held to the contract's floor. */
  found?: number;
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
