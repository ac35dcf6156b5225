import { publishers } from '@fairfeed/contracts/settlements';
import { answer, collectFrom } from '../../testing/collect-from';
import { publisherRegistry } from './publishers';

test('a manifest that cannot be read is an error, and keeps its wallet', async () => {
  const payTo = `0x${'ab'.repeat(20)}`;
  const answers = (manifest) => ({
    'https://apimesh.xyz/.well-known/x402': { resources: [] },
    'https://reap.deals/.well-known/x402': manifest,
  });
  const { sink } = await collectFrom(publisherRegistry, answers({ accepts: [{ network: 'base', payTo }] }), {
    live: true,
  });

  const { records } = await collectFrom(publisherRegistry, answers(answer(503)), { live: true, sink });

  expect(records(publishers)).toMatchObject([
    { domain: 'apimesh.xyz', status: 'ok' },
    { domain: 'reap.deals', status: 'error', wallets: [payTo] },
  ]);
});
