import { settledHours, settlements, type Settlement } from '@fairfeed/contracts/settlements';
import { formatLog, type RpcLog } from 'viem';
import { z } from 'zod';
import { SourceError, type Collecting } from '../../collecting';
import { settlementsIn, type Payees } from './chain-reader';
import { sumByHour } from './store-settlements';

const EARLIER_LOGS = 'https://sample-chain.example/eth_getLogs';

/** The local chain has no past, so the sandbox's samples bring an invented one. */
export async function importSampleHistory(run: Collecting, payees: Payees): Promise<Settlement[]> {
  if (!(await run.http.listing(EARLIER_LOGS, [])).length) return [];
  const { result } = await run.http.json(EARLIER_LOGS, z.object({ result: z.array(z.custom<RpcLog>()) }));
  const undated = (): Promise<never> =>
    Promise.reject(new SourceError('malformed', 'A sample log has no blockTimestamp.'));
  const found = await settlementsIn(
    result.map((log) => formatLog(log)),
    payees,
    undated,
  );
  await run.append(settlements, found, { partition: 'samples' });
  await run.append(settledHours, sumByHour(found), { partition: 'samples' });
  return found;
}
