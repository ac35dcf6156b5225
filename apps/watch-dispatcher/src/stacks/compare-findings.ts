import type { StackFinding } from '@fairfeed/contracts/history';
import type { Verdict } from './stack-verdicts';

export interface Comparison {
  /** What to compare the next verdict with. */
  standing: StackFinding[];
  added: StackFinding[];
  resolved: StackFinding[];
}

export function compareFindings(before: readonly StackFinding[], { findings, unknowns }: Verdict): Comparison {
  const [were, are] = [new Set(before.map(({ id }) => id)), new Set(findings.map(({ id }) => id))];
  const doubted = new Set(unknowns.map(({ subject }) => subject));
  const gone = before.filter(({ id }) => !are.has(id));
  // A status page that cannot be read is no recovery.
  const inDoubt = gone.filter(({ subject }) => doubted.has(subject));
  return {
    standing: [...findings, ...inDoubt],
    added: findings.filter(({ id }) => !were.has(id)),
    // A price move or delisting only ages out of the verdict's window, which is no news.
    resolved: gone.filter(
      (finding) => !doubted.has(finding.subject) && finding.kind !== 'price_move' && finding.kind !== 'delisting',
    ),
  };
}
