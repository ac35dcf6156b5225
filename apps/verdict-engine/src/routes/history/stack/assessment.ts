import type { StackFinding, StackUnknown } from '@fairfeed/contracts/history';

/** What one item of a stack comes to. */
export type Assessment = { findings: StackFinding[] } | { unknown: StackUnknown };

/** `mark` tells this finding from others of its kind on the subject. A watch fires when an id appears or goes. */
export function finding(mark: string, fields: Omit<StackFinding, 'id'>): StackFinding {
  return { id: [fields.kind, fields.subject, mark, fields.effect].join(':'), ...fields };
}
