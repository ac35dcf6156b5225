import { revokeReceiptKey } from '@fairfeed/contracts/receipts';
import { Command } from 'commander';
import { z } from 'zod';
import { dataDirOption, operatorName, targetUrl, withBus, type TargetOptions } from '../target';

export const revokeKeyCommand = new Command('revoke-key')
  .description('revoke a receipt key that no longer signs; this cannot be undone')
  .requiredOption('--kid <id>', 'the key, as /.well-known/jwks.json names it')
  .requiredOption('--from-size <n>', 'its receipts stand only if they are among the first n of the log')
  .requiredOption('--reason <text>', 'why; kept with the revocation')
  .addOption(dataDirOption())
  .action(async (options: TargetOptions & { kid: string; fromSize: string; reason: string }) => {
    const { data, error } = revokeReceiptKey.request.safeParse({
      ...options,
      fromTreeSize: options.fromSize,
      operator: operatorName(),
    });
    if (error) throw new Error(z.prettifyError(error));
    const { fromTreeSize } = await withBus(targetUrl('NATS_URL', options), (bus) =>
      bus.request(revokeReceiptKey, data),
    );
    console.log(`Revoked ${data.kid}. Its receipts stand only if they are among the first ${fromTreeSize} of the log.`);
  });
