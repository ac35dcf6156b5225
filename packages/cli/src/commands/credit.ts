import { hash } from 'node:crypto';
import { creditTransfer, grantCredits } from '@fairfeed/contracts/payments';
import { Command, Option } from 'commander';
import type { z } from 'zod';
import { dataDirOption, operatorName, targetUrl, withBus, type TargetOptions } from '../target';

interface CreditOptions extends TargetOptions {
  reason: string;
  operator?: string;
  account?: string;
  token?: string;
  wallet?: string;
  tx?: string;
  payer?: string;
  json?: boolean;
}

function readGrant<Schema extends z.ZodType>(
  schema: Schema,
  credits: string | undefined,
  options: CreditOptions,
): z.output<Schema> {
  const grant = schema.safeParse({
    credits,
    txHash: options.tx,
    payer: options.payer,
    reason: options.reason,
    operator: options.operator ?? operatorName(),
    accountId: options.account?.trim(),
    tokenHash: options.token === undefined ? undefined : hash('sha256', options.token.trim()),
    wallet: options.wallet,
  });
  if (grant.success) return grant.data;
  throw new Error(grant.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join(' '));
}

export const creditCommand = new Command('credit')
  .description('grant credits by hand, to an account that exists or to a new one')
  .argument('[credits]', 'how many')
  .option('--tx <hash>', 'in place of a number: claim this transfer, such as one from an exchange, at the usual rates')
  .option('--payer <address>', 'whose transfer, if several wallets paid in that transaction')
  .requiredOption('--reason <text>', 'why; kept in the books')
  .addOption(new Option('--token <token>', "add to this token's account").conflicts(['account', 'wallet']))
  .addOption(new Option('--account <id>', 'add to this account').conflicts('wallet'))
  .option('--wallet <address>', 'open an account that this wallet can recover and top up')
  .option('--operator <name>', 'who grants them (default: your user and host)')
  .addOption(dataDirOption())
  .option('--json', 'print JSON instead of text')
  .action(async (typed: string | undefined, options: CreditOptions) => {
    if ((typed === undefined) === (options.tx === undefined))
      throw new Error('Give either a number of credits or --tx.');
    const grant = typed === undefined ? null : readGrant(grantCredits.request, typed, options);
    const { accountId, balance, token, credits } = await withBus(targetUrl('NATS_URL', options), async (bus) =>
      grant
        ? { ...(await bus.request(grantCredits, grant)), credits: grant.credits }
        : bus.request(creditTransfer, readGrant(creditTransfer.request, typed, options)),
    );
    if (options.json) return console.log(JSON.stringify({ account: accountId, balance, token }, null, 2));
    console.log(`Granted ${credits} credits to account ${accountId}. Its balance is ${balance}.`);
    if (token) console.log(`Token, shown only now: ${token}`);
  });
