import type { CheckFinding, Gate } from '@fairfeed/contracts/security';
import type { Skipped, Unresolved } from '@fairfeed/manifests';
import type { RouteResult } from '../routes';

export type Answer = RouteResult<'stackCheck'>;

interface Place {
  file: string;
  line: number | null;
}

export interface Finding extends Place, Omit<CheckFinding, 'kind'> {
  kind: CheckFinding['kind'] | 'dead_fallback' | 'single_host';
}

export interface NotChecked extends Place {
  subject: string;
  reason: Skipped['reason'] | Unresolved['reason'] | 'unknown';
  /** The project's own code and models hold nothing. */
  effect: 'hold' | 'info';
  detail: string;
  ecosystem?: string;
  /** The line of fairfeed.toml that would resolve it. */
  add: string | null;
}

export type Ignored = (Finding | NotChecked) & { by: string; because: string | null; until: string | null };

export interface Report {
  gate: Gate;
  files: { file: string; format: string; packages: number; models: number }[];
  /** The worst first. */
  findings: Finding[];
  unchecked: NotChecked[];
  ignored: Ignored[];
  /** Why the check is not whole. With any, the gate is never GO. */
  errors: { file: string | null; message: string }[];
  /** Ignores that have run out. */
  expired: { file: string; rule: string; until: string }[];
  /** The signed answer. Null if there was none. */
  answer: Answer | null;
}
