import type { Sample } from '../sample';

const LISTS = 'https://raw.githubusercontent.com/0xB10C/ofac-sanctioned-digital-currency-addresses/lists';

/** Invented addresses, which are on no real list. */
export const ofacAddresses: Sample = () => [
  { url: `${LISTS}/sanctioned_addresses_ETH.txt`, body: `0x${'bad0'.repeat(10)}\n0x${'bad1'.repeat(10)}\n` },
  { url: `${LISTS}/sanctioned_addresses_USDC.txt`, body: `0x${'bad2'.repeat(10)}\n` },
  ...['USDT', 'ARB', 'BSC', 'ETC'].map((asset) => ({
    url: `${LISTS}/sanctioned_addresses_${asset}.txt`,
    body: `0x${'bad0'.repeat(10)}\n`,
  })),
];
