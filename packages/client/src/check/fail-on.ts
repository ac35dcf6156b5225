import { InvalidArgumentError, Option } from 'commander';

export type FailOn = 'block' | 'hold';

/** Like commander's `choices`, in any letter case. */
export function oneOf(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser((typed) => {
    if (values.includes(typed.trim().toLowerCase())) return typed.trim().toLowerCase();
    throw new InvalidArgumentError(`Use one of: ${values.join(', ')}.`);
  });
}

export const failOnOption = (): Option =>
  oneOf('--fail-on <gate>', 'exit 1 at this gate or a worse one', ['block', 'hold']);

/** 0 under the limit, 1 at or over it, and 2 where the answer is stale or has no gate. */
export function exitCodeOf(
  { gate, verdict, stale }: { gate?: unknown; verdict?: unknown; stale?: unknown },
  failOn: FailOn,
): 0 | 1 | 2 {
  const rank = { GO: 0, HOLD: 1, REVIEW: 1, BLOCK: 2 }[String(gate ?? verdict)];
  if (rank === undefined || stale) return 2;
  return rank >= (failOn === 'hold' ? 1 : 2) ? 1 : 0;
}
