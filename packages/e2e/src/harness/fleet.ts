import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buyCredits, readStackFile, type StackFile } from '@fairfeed/cli';
import { withConnection } from '@fairfeed/database/migrate';
import { fundedWallet, type LocalWallet, type SettlementTrouble } from '@fairfeed/local-servers';
import { Api } from './api';
import { runCli, type CliResult } from './cli-process';

function stackIn(dataDir: string): StackFile {
  const stack = readStackFile(dataDir);
  if (!stack) throw new Error(`No local stack is ready in ${dataDir}.`);
  return stack;
}

/** A running local stack, as a buyer and as its operator. */
export class Fleet extends Api {
  constructor(
    readonly dataDir: string,
    token: string = stackIn(dataDir).token,
  ) {
    super(stackIn(dataDir).base_url, token);
  }

  get stack(): StackFile {
    return stackIn(this.dataDir);
  }

  /** A new wallet with 1,000 stand-in USDC, unless told otherwise. */
  wallet(microUsdc?: bigint): Promise<LocalWallet> {
    return fundedWallet(this.stack.rpc_url, microUsdc);
  }

  /** A new buyer, by quote, transfer and confirm. */
  async buyCredits(usd: number, wallet?: LocalWallet): Promise<Api> {
    return this.as((await buyCredits(this.baseUrl, wallet ?? (await this.wallet()), usd)).token);
  }

  /** Makes the local facilitator slow, or fail, at its next settlement. */
  async troubleSettlement(trouble: SettlementTrouble): Promise<void> {
    const response = await fetch(`${this.stack.facilitator_url}/troubles`, {
      method: 'POST',
      body: JSON.stringify(trouble),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
  }

  /** Runs `fairfeed <args>` on this stack. */
  cli(...args: string[]): Promise<CliResult> {
    return runCli([...args, '--data-dir', this.dataDir]);
  }

  /** Runs one statement as the superuser. */
  query<Row = Record<string, unknown>>(sql: string, values?: unknown[]): Promise<Row[]> {
    return withConnection(this.stack.database_url, async (client) => (await client.query(sql, values)).rows);
  }

  /** A scrape of the replica that started last. */
  async metrics(service: string): Promise<string> {
    const port = [...this.log(service).matchAll(/"admin_port":(\d+)/g)].at(-1)?.[1];
    return (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  }

  log(name: string): string {
    return readFileSync(join(this.dataDir, 'logs', `${name}.log`), 'utf8');
  }
}
