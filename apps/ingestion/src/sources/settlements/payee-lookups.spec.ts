import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { answer, httpOver, REAL_RECORDING } from '../../testing/collect-from';
import { liveManifest } from './manifest-lookup';
import { BOOTSTRAP, rdap } from './rdap';

const REAL = process.env.FAIRFEED_REAL_FILES;
const ask = async (source, input, upstream) => source.fetch(input, { http: await httpOver(upstream), now: new Date() });
const registration = (domain, body) =>
  ask(
    rdap,
    { domain },
    {
      [BOOTSTRAP]: {
        services: [
          [
            ['cz', 'test'],
            ['http://rdap.test/', 'https://rdap.test/'],
          ],
        ],
      },
      [`https://rdap.test/domain/${domain}`]: body,
    },
  );
const manifest = (body) => ask(liveManifest, { host: 'shop.test' }, { 'https://shop.test/.well-known/x402': body });

test('a domain that was registered anew is as young as that', async () => {
  const events = [
    { eventAction: 'reregistration', eventDate: '2026-02-01T01:00:00+02:00' },
    { eventAction: 'registration', eventDate: '2001-01-01T00:00:00Z' },
  ];

  expect((await registration('shop.test', { objectClassName: 'domain', events })).registered_at).toBe(
    '2026-01-31T23:00:00.000Z',
  );
});

test('an unknown domain, a suffix with no registry and a failing registry are told apart', async () => {
  expect((await registration('shop.test', answer(404))).state).toBe('unregistered');
  expect((await registration('shop.contest', answer(404))).state).toBe('no_registry');
  await expect(registration('shop.test', answer(500))).rejects.toThrow('answered 500');
});

test('a manifest gives every wallet, on whichever EVM chain', async () => {
  const items = Array.from({ length: 30 }, (_, index) => ({
    accepts: [{ network: 'eip155:137', payTo: `0x${String(index).padStart(40, 'A')}` }],
  }));

  expect((await manifest({ items })).wallets).toHaveLength(30);
});

test.each([
  [answer(404), 'absent'],
  [answer(403), 'unreadable'],
  ['<html></html>', 'unreadable'],
  [{ accepts: 'none' }, 'unreadable'],
])('%j is a manifest that is %s', async (body, state) => {
  expect(await manifest(body)).toEqual({ state, wallets: [] });
});

(REAL && REAL_RECORDING ? test : test.skip)('a real registration and a real manifest are read', async () => {
  const real = readFileSync(join(REAL, 'upstreams/rdap-domain-example.cz.json'));

  expect(await registration('example.cz', real)).toEqual({
    state: 'registered',
    registered_at: '2004-08-30T22:55:00.000Z',
    expires_at: '2019-08-30T12:00:00.000Z',
  });
  expect((await ask(liveManifest, { host: 'reap.deals' }, REAL_RECORDING)).wallets).toEqual([
    '0x31ab637bd325b4bf5018b39dd155681d03348189',
  ]);
});
