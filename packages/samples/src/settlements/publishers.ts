import { daysAgo, type Sample } from '../sample';

const USDC = '0x833589fcd6edb6e08f4c7c32d4f71b54bda02913';
const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';

const hex = (value: number, bytes: number = 0): string => `0x${value.toString(16).padStart(2 * bytes, '0')}`;

const WALLETS = { 'sample-deals.example': 0x5a01, 'sample-weather.example': 0x5a02, 'sample-maps.example': 0x5a03 };

export const manifests: Sample = (now) =>
  Object.entries(WALLETS).map(([host, wallet], index) => ({
    url: `https://${host}/.well-known/x402`,
    capturedAt: daysAgo(now, 3 - index),
    body: {
      x402Version: 1,
      accepts: [
        {
          network: 'base',
          payTo: hex(wallet, 20),
          maxAmountRequired: '10000',
          resource: `https://${host}/sample`,
          description: 'An invented sample',
        },
      ],
    },
  }));

const PAYMENTS: [host: keyof typeof WALLETS, daysAgo: number, microUsdc: number][] = [
  ['sample-deals.example', 70, 1_000_000],
  ['sample-deals.example', 40, 5_000_000],
  ['sample-deals.example', 10, 2_000_000],
  ['sample-deals.example', 3, 100_000],
  ['sample-deals.example', 3, 200_000],
  ['sample-deals.example', 0.5, 600_001],
  ...Array.from({ length: 9 }, (): [keyof typeof WALLETS, number, number] => ['sample-deals.example', 0.5, 600_000]),
  ['sample-weather.example', 65, 1_000_000],
  ['sample-weather.example', 2, 700_000],
  ['sample-maps.example', 20, 50_000],
];

export const earlierTransfers: Sample = (now) => {
  const result = PAYMENTS.map(([host, age, microUsdc], index) => ({
    address: USDC,
    topics: [TRANSFER, hex(0x5b00 + index, 32), hex(WALLETS[host], 32)],
    data: hex(microUsdc, 32),
    blockNumber: '0x0',
    blockTimestamp: hex(Math.floor(daysAgo(now, age).getTime() / 1000)),
    transactionHash: hex(index + 1, 32),
    logIndex: '0x0',
  }));
  return [{ url: 'https://sample-chain.example/eth_getLogs', body: { jsonrpc: '2.0', id: 1, result } }];
};
