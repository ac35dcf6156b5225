import { readFileSync } from 'node:fs';
import { sanctionedAddresses } from '@fairfeed/contracts/payments';
import { answer, collectFrom, REAL_RECORDING } from '../../testing/collect-from';
import { ofacAddresses } from './ofac-addresses';

const [ETH, USDC] = ofacAddresses.urls;
const address = (digit) => `0x${digit.repeat(40)}`;
const listed = async (upstream) =>
  (await collectFrom(ofacAddresses, upstream)).records(sanctionedAddresses).map((record) => record.address);

test('both lists become one, in lower case, without the addresses of other chains', async () => {
  const lists = {
    [ETH]: `${address('A')}\r\n${address('1')}\n\n`,
    [USDC]: `${address('a')}\nT${'x'.repeat(33)}\n${address('2')}`,
  };

  expect(await listed(lists)).toEqual([address('a'), address('1'), address('2')]);
});

test.each([
  ['an empty ETH list', { [ETH]: '', [USDC]: address('1') }],
  ['a page of HTML', { [ETH]: '<html> <p>Too many requests</p> </html>', [USDC]: address('1') }],
  ['a missing USDC list', { [ETH]: address('1'), [USDC]: answer(404) }],
])('%s fails the capture, so that the last good list stays', async (_, lists) => {
  await expect(listed(lists)).rejects.toThrow();
});

(REAL_RECORDING ? test : test.skip)("the real lists hold each address of the publisher's JSON edition", async () => {
  const json = readFileSync(`${REAL_RECORDING}/ofac-addresses/sanctioned_addresses_ETH.2024-09-27.json`, 'utf8');
  const expected = JSON.parse(json.toLowerCase());

  expect(expected.length).toBeGreaterThan(100);
  expect(await listed(REAL_RECORDING)).toEqual(expect.arrayContaining(expected));
});
