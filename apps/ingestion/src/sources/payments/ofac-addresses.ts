import { sanctionedAddresses } from '@fairfeed/contracts/payments';
import { z } from 'zod';
import { defineSource, SourceError } from '../../collecting';

const REPOSITORY = '0xB10C/ofac-sanctioned-digital-currency-addresses';
const listUrl = (asset: string): string =>
  `https://raw.githubusercontent.com/${REPOSITORY}/lists/sanctioned_addresses_${asset}.txt`;

const EvmAddress = z
  .string()
  .toLowerCase()
  .regex(/^0x[0-9a-f]{40}$/);
// USDC also lives on chains whose addresses no buyer here can have.
const OtherChainAddress = z.string().regex(/^[1-9A-HJ-NP-Za-km-z]{25,64}$/);

/** These lists hold EVM addresses too, some of which are on no other. */
const OTHER_ASSETS = ['USDT', 'ARB', 'BSC', 'ETC'];

export const ofacAddresses = defineSource({
  id: 'ofac-addresses',
  attribution: {
    source: "OFAC's SDN list, as extracted by 0xB10C",
    source_url: `https://github.com/${REPOSITORY}`,
    license: 'MIT',
    redistribution: 'commercial-permitted',
  },
  // The lists change daily at most, but a stale one stops all payments, so there are several chances a day.
  schedule: '45 */6 * * *',
  datasets: [sanctionedAddresses],
  urls: ['ETH', 'USDC', ...OTHER_ASSETS].map(listUrl),
  urgent: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot, part }) {
    const eth = await http.text(listUrl('ETH'));
    const usdc = await http.text(listUrl('USDC'));
    const linesOf = (list: string): string[] => list.split(/\s+/).filter(Boolean);
    if (!linesOf(eth).length) throw new SourceError('malformed', 'The ETH list is empty.');

    const lines = [...linesOf(eth), ...linesOf(usdc)].filter((line) => !OtherChainAddress.safeParse(line).success);
    const addresses = new Set(keepValid(EvmAddress, lines, { maxDroppedPct: 2 }));
    // OFAC can delist in bulk, as it did Tornado Cash in March 2025, and refusing such a list would stop all payments.
    await snapshot(
      sanctionedAddresses,
      [...addresses].map((address) => ({ address })),
      { mayShrink: true },
    );
    // A list that cannot be read keeps its last addresses, and must not stop payments.
    for (const asset of OTHER_ASSETS) {
      await part(asset, async () => {
        const listed = linesOf(await http.text(listUrl(asset)));
        if (listed.some((line) => !/^\w+$/.test(line)))
          throw new SourceError('malformed', 'It is no list of addresses.');
        const evm = keepValid(
          EvmAddress,
          listed.filter((line) => /^0x/i.test(line)),
        );
        await snapshot(
          sanctionedAddresses,
          evm.map((address) => ({ address })),
          { partition: asset, mayShrink: true },
        );
      });
    }
  },
});
