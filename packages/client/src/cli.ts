#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { decimal, textOf } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { PublicKey } from '@fairfeed/receipts';
import { Command, InvalidArgumentError, Option } from 'commander';
import { privateKeyToAccount } from 'viem/accounts';
import { z } from 'zod';
import { addCheckCommand } from './check/check-command';
import { exitCodeOf, failOnOption, type FailOn } from './check/fail-on';
import { Fairfeed, type FairfeedOptions } from './client';
import { tokensCommand } from './commands/tokens';
import { chooseCommand } from './commands/choose';
import { costCommand } from './commands/cost';
import { costMapCommand } from './commands/cost-map';
import { FairfeedError, ServiceError } from './errors';
import { requestFor } from './session';

const { FAIRFEED_TOKEN, FAIRFEED_PRIVATE_KEY, FAIRFEED_RPC_URL, FAIRFEED_WALLET } = process.env;
const token = FAIRFEED_TOKEN?.trim().replace(/^bearer\s+/i, '');

const program = new Command('fairfeed-client')
  .description('Buy credits and call Fairfeed. The token is read from FAIRFEED_TOKEN.')
  .addOption(new Option('--url <url>', 'the service').env('FAIRFEED_URL').default('http://127.0.0.1:8402'));

function baseUrl(): string {
  const url = program.opts<{ url: string }>().url.trim();
  if (!/^https?:\/\//i.test(url))
    throw new FairfeedError(`Start the service's URL, "${url}", with https:// or http://.`);
  return url;
}

const client = (options: Partial<FairfeedOptions> = {}): Fairfeed =>
  new Fairfeed({ baseUrl: baseUrl(), token, ...options });
const print = (value: unknown): void => console.log(JSON.stringify(value, null, 2));
const readText = (file: string): string => textOf(readFileSync(file === '-' ? 0 : file));

function readJson<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
  expected: string,
  text = readText(file),
): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new FairfeedError(`${file === '-' ? 'Standard input' : file} is not ${expected}, as JSON.`);
  }
}

function buyer(budgetUsd: number = 0): Fairfeed {
  const key = FAIRFEED_PRIVATE_KEY?.trim().replace(/^0x/i, '');
  if (!key || !/^[0-9a-f]{64}$/i.test(key))
    throw new FairfeedError("Set FAIRFEED_PRIVATE_KEY to your wallet's key: 64 hex characters.");
  if (budgetUsd && !FAIRFEED_RPC_URL) throw new FairfeedError('Set FAIRFEED_RPC_URL to the chain that you pay on.');
  return client({
    account: privateKeyToAccount(`0x${key}`),
    rpcUrl: FAIRFEED_RPC_URL,
    expectedWallet: FAIRFEED_WALLET,
    budgetUsd,
    onPayment: ({ txHash, memo }) =>
      console.error(`Paying. If this is cut short, run: fairfeed-client confirm ${txHash} ${memo}`),
  });
}

function readUsd(typed: string): number {
  const result = decimal({ min: 1, max: 10_000 }).safeParse(typed.replace(/^\$/, ''));
  if (!result.success) throw new InvalidArgumentError(result.error.issues[0]?.message ?? '');
  return result.data;
}

function readCount(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(typed);
}

function readPairs(pairs: string[]): [string, string][] {
  return pairs.map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name || value === undefined) throw new FairfeedError(`Write "${pair}" as name=value.`);
    return [name, value];
  });
}

program
  .command('trial')
  .description('take the free trial, with FAIRFEED_PRIVATE_KEY')
  .action(async () => print(await buyer().purse.takeTrial()));
program
  .command('buy')
  .description('buy credits, with FAIRFEED_PRIVATE_KEY and FAIRFEED_RPC_URL; with a token, top it up')
  .argument('<usd>', 'the amount', readUsd)
  .action(async (usd: number) => print(await buyer(usd).purse.buy(usd)));
program
  .command('confirm <tx> <memo>')
  .description('finish a purchase that was cut short')
  .action(async (txHash: `0x${string}`, memo: string) => print(await buyer().purse.confirm({ txHash, memo })));
program
  .command('recover')
  .description("get new tokens for the wallet's credits")
  .action(async () => print(await buyer().purse.recover()));
program
  .command('balance')
  .description('show the balance')
  .action(async () => print(await client().api.accountBalance()));
program
  .command('call <route> [parameters...]')
  .description('call a path or an operationId, with name=value parameters')
  .option('--body <file>', 'send this file as the body; - for standard input')
  .option('--method <method>', 'for a path; GET by default, and POST with a body')
  .addOption(failOnOption())
  .action(async (route: string, parameters: string[], options: { body?: string; method?: string; failOn?: FailOn }) => {
    const body = options.body && readText(options.body);
    const pairs = new URLSearchParams(readPairs(parameters));
    const method = options.method?.toUpperCase() ?? (body === undefined ? 'GET' : 'POST');
    const target = route.replace(baseUrl(), '');
    const named = endpoints.find(
      ({ id, name }) => name.toLowerCase() === target.toLowerCase() || id === `${method} ${target}`,
    );
    const path = pairs.size ? `${target}${target.includes('?') ? '&' : '?'}${pairs}` : target;
    const input = Object.fromEntries([...pairs.keys()].map((name) => [name, pairs.getAll(name)]));
    const answer = await client().request(named ? requestFor(named, { ...input, body }) : { method, path, body });
    print(answer);
    if (options.failOn) process.exitCode = exitCodeOf(answer, options.failOn);
    if (process.exitCode === 2) console.error('This answer is stale or has no gate, so --fail-on cannot pass it.');
  });
addCheckCommand(program, client);
program
  .command('verify <file>')
  .description('verify a saved answer or receipt; - for standard input')
  .option('--keys <file>', 'a saved /.well-known/jwks.json, to verify with no network')
  .option('--witness <keys...>', 'require cosignatures by these verifier keys')
  .option('--threshold <n>', 'by this many of them; all by default', readCount)
  .action(async (file: string, options: { keys?: string; witness?: string[]; threshold?: number }) => {
    const keys = options.keys
      ? readJson(options.keys, z.object({ keys: z.array(PublicKey) }), 'a set of keys').keys
      : undefined;
    const saved = readText(file);
    readJson(file, z.record(z.string(), z.unknown()), 'an answer or a receipt', saved);
    const { witness: witnesses = [], threshold } = options;
    const witnessed = witnesses.length || threshold ? { witnesses, threshold } : undefined;
    print({ valid: true, ...(await client({ keys }).verify(saved, witnessed)) });
  });
program.addCommand(tokensCommand(client, print));
program.addCommand(costCommand(client, readText));
program.addCommand(costMapCommand(client));
program.addCommand(chooseCommand(client));
program
  .command('mcp')
  .description('serve the MCP tools on standard input and output')
  .addOption(new Option('--detail <detail>', 'how much of each answer a tool returns').choices(['brief', 'full']))
  .action(async ({ detail }: { detail?: string }) => (await import('./bridge')).bridgeStdio(baseUrl(), token, detail));

program.parseAsync().catch((error: Error) => {
  console.error(error instanceof ServiceError ? `${error.code}: ${error.message}` : error.message);
  if (error instanceof ServiceError && ['token_required', 'payment_required'].includes(error.code))
    console.error('Set FAIRFEED_TOKEN. The commands trial and buy give you one.');
  process.exitCode = 1;
});
