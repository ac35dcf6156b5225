import type { ReplyOf } from '@fairfeed/contracts';
import { checkPayments, NETWORKS, type Checkup, type Hex } from '@fairfeed/contracts/payments';
import { checkup, Handles, SETTINGS } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import { createPublicClient, erc20Abi, formatUnits, http, type PublicClient } from 'viem';
import { Disk } from './disk';
import type { LedgerSettings } from './settings';
import { Screening } from './wallets/screening';
import { Facilitator } from './x402/facilitator';

const USDC_DECIMALS = 6;
/** Blocks come every two seconds on Base, and at least every thirty in the sandbox. */
const OLDEST_HEAD_SECONDS = 120;
/** Transfers to these can never be spent. */
const BURN_ADDRESS = /^0x0{36}(0000|dead)$/i;

/** Answers `fairfeed doctor`. An RPC's URL can hold a key, so each is named by its place in the list. */
@Controller()
export class DoctorController {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Facilitator) private readonly facilitator: Facilitator,
    @Inject(Screening) private readonly screening: Screening,
    @Inject(Disk) private readonly disk: Disk,
  ) {}

  @Handles(checkPayments)
  async check(): Promise<ReplyOf<typeof checkPayments>> {
    const { PAYMENT_WALLET: wallet, CHAIN_NETWORK: network, SERVICE_MODE: mode, CHAIN_RPC_URL } = this.settings;
    const clients = CHAIN_RPC_URL.map((url) =>
      createPublicClient({ transport: http(url, { timeout: 5000, retryCount: 0 }) }),
    );
    const checkups: Promise<Checkup>[] = [
      ...clients.map((client, index) => checkup(`chain RPC ${index + 1}`, () => this.checkChain(client))),
      checkup('USDC contract', () => Promise.any(clients.map((client) => this.checkUsdc(client)))),
      checkup('wallet', () => Promise.any(clients.map((client) => this.checkWallet(client)))),
      checkup('facilitator', () => this.checkFacilitator()),
      checkup('sanctions list', () => this.checkScreening()),
      checkup('disk', () => this.disk.check()),
    ];
    return { wallet, network, mode, checkups: await Promise.all(checkups) };
  }

  private get network(): (typeof NETWORKS)[keyof typeof NETWORKS] {
    return NETWORKS[this.settings.CHAIN_NETWORK];
  }

  private async checkChain(client: PublicClient): Promise<string> {
    const id = await client.getChainId();
    if (id !== this.network.chainId) throw new Error(`It serves chain ${id}, not ${this.network.chainId}.`);
    const [head, safe] = await Promise.all([client.getBlock(), client.getBlock({ blockTag: 'safe' })]);
    const age = Math.round(Date.now() / 1000 - Number(head.timestamp));
    if (age > OLDEST_HEAD_SECONDS) throw new Error(`Its newest block is ${age} s old.`);
    return `chain id ${id}, head ${head.number}, safe ${safe.number}`;
  }

  private async checkUsdc(client: PublicClient): Promise<string> {
    const usdc = { address: this.network.usdc, abi: erc20Abi };
    const name = await client.readContract({ ...usdc, functionName: 'name' });
    const decimals = await client.readContract({ ...usdc, functionName: 'decimals' });
    if (name !== this.network.usdcName || decimals !== USDC_DECIMALS)
      throw new Error(`It is "${name}", with ${decimals} decimals.`);
    return `${name} at ${usdc.address}`;
  }

  private async checkWallet(client: PublicClient): Promise<string> {
    const wallet = this.settings.PAYMENT_WALLET as Hex;
    const { usdc } = this.network;
    if (BURN_ADDRESS.test(wallet) || wallet.toLowerCase() === usdc.toLowerCase())
      throw new Error(`Nobody can spend what is sent to ${wallet}.`);
    const held = await client.readContract({ address: usdc, abi: erc20Abi, functionName: 'balanceOf', args: [wallet] });
    return `${wallet} holds ${formatUnits(held, USDC_DECIMALS)} USDC`;
  }

  private async checkFacilitator(): Promise<string> {
    const wanted = `eip155:${this.network.chainId}`;
    const networks = await this.facilitator.exactNetworks();
    if (!networks.includes(wanted)) throw new Error(`It does not settle the "exact" scheme on ${wanted}.`);
    return `settles x402 version 2${networks.includes(this.settings.CHAIN_NETWORK) ? ' and 1' : ' only'}`;
  }

  private async checkScreening(): Promise<string> {
    const state = await this.screening.state();
    if (state === 'unavailable') throw new Error('It is missing or stale, so no payment is taken.');
    return `screening is ${state}`;
  }
}
