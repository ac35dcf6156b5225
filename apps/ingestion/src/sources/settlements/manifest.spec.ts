import { Manifest, readManifest } from './manifest';

const [ours, theirs] = ['Ab', 'cd'].map((pair) => `0x${pair.repeat(20)}`);

test('only wallets on the indexed chain count, under either spelling of it', () => {
  const items = [
    {
      accepts: [
        { network: 'eip155:8453', payTo: ours, amount: '100' },
        { network: 'polygon', payTo: theirs },
      ],
    },
    { accepts: [{ network: 'Base', payTo: 'ask us', maxAmountRequired: '0' }] },
  ];

  expect(readManifest(Manifest.parse({ items }), 'base')).toEqual({
    wallets: [ours.toLowerCase()],
    networks: ['base', 'polygon'],
    paid_endpoints: 1,
    free_endpoints: 1,
  });
});

test('JSON that lists nothing is no manifest', () => {
  expect(Manifest.safeParse({ error: 'not found' }).success).toBe(false);
});
