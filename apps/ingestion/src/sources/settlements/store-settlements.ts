import { hourOf, settledHours, settlements, type SettledHour, type Settlement } from '@fairfeed/contracts/settlements';
import type { Collecting } from '../../collecting';
import type { BlockMark } from './chain-reader';

export function sumByHour(transfers: readonly Settlement[]): SettledHour[] {
  const sums = new Map<string, SettledHour>();
  for (const { at, domain, micro_usdc } of transfers) {
    const hour = hourOf(at);
    const sum = sums.get(hour + domain) ?? { hour, domain, count: 0, micro_usdc: '0' };
    sums.set(hour + domain, {
      ...sum,
      count: sum.count + 1,
      micro_usdc: String(BigInt(sum.micro_usdc) + BigInt(micro_usdc)),
    });
  }
  return [...sums.values()];
}

/**
 * Makes `found` all that is stored after a block. Each hour is a partition, written whole with its sums,
 * so reading blocks again counts nothing twice, and a transfer that the chain dropped goes.
 */
export async function replaceAfter(run: Collecting, base: BlockMark, found: readonly Settlement[]): Promise<void> {
  const stored = await run.stored(settlements, { from: new Date(hourOf(base.at)) });
  const hours = new Map<string, Settlement[]>();
  const ofChain = stored.filter(({ partition, body }) => partition === hourOf(body.at));
  for (const { body } of ofChain) if (body.block > base.number) hours.set(hourOf(body.at), []);
  for (const { at } of found) hours.set(hourOf(at), []);
  for (const { body } of ofChain) if (body.block <= base.number) hours.get(hourOf(body.at))?.push(body);
  for (const transfer of found) hours.get(hourOf(transfer.at))?.push(transfer);

  for (const [partition, transfers] of hours) {
    await run.snapshot(settlements, transfers, { partition, mayShrink: true });
    await run.snapshot(settledHours, sumByHour(transfers), { partition, mayShrink: true });
  }
}
