// What every data route shares, generated from the contracts.
import { urlFor } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { describeRecorded, recordedFleet, samplesFleet } from '../harness';
import { dataRoutes, expectOutcome } from './expect-answers';
import { ON_SAMPLES, ON_THE_RECORDING, RECORDED_QUERIES, SAMPLE_QUERIES } from './expected-answers';

const paidRoutes = endpoints
  .filter(({ access }) => access.kind === 'paid')
  .map((endpoint) => [endpoint.id, endpoint] as const);

describe('on the samples', () => {
  test.each(dataRoutes)('%s has one status and one charge', async (_id, endpoint) => {
    const example = endpoint.example(new Date());
    const query = { ...example.query, ...SAMPLE_QUERIES[endpoint.path] };
    await expectOutcome(await samplesFleet(), endpoint, ON_SAMPLES[endpoint.path], { ...example, query });
  });

  test.each(paidRoutes)('%s challenges a caller with no token', async (_id, endpoint) => {
    const { status, body } = await (await samplesFleet()).anonymous.call(endpoint);

    expect(status).toBe(402);
    expect(body.payment.credits_required).toBe((endpoint.access as any).credits);
  });

  test.each(paidRoutes.filter(([, { query }]) => Object.keys(query.shape).length))(
    '%s charges nothing for bad input',
    async (_id, endpoint) => {
      const example = endpoint.example(new Date());
      const query = { ...example.query, [Object.keys(endpoint.query.shape).at(-1)]: '\0' };
      const { status, body } = await (await samplesFleet()).call(endpoint, { ...example, query });

      expect(status).toBe(400);
      expect(body.billing).toMatchObject({ credits_charged: 0, no_charge_reason: 'schema_validation_failure' });
    },
  );

  test('the catalog, the freshness report and llms.txt list the same paid routes, and one wallet', async () => {
    const api = await samplesFleet();
    const [catalog, freshness, llms, info, manifest] = await Promise.all(
      [
        '/api/meta/premium',
        '/api/freshness',
        '/llms.txt',
        '/api/payment/info',
        '/.well-known/agent-fair-trade.json',
      ].map((path) => api.anonymous.get(path)),
    );
    const paths = paidRoutes.map(([, { path }]) => path);

    expect(catalog.body.count).toBe(paths.length);
    expect(catalog.body.endpoints.map(({ path }) => path)).toEqual(paths);
    expect(catalog.body.endpoints.find(({ path }) => path.endsWith('/cost/projection')).params).toContainEqual({
      name: 'model',
      required: true,
    });
    expect(freshness.body.endpoints.map(({ endpoint }) => endpoint)).toEqual(paths);
    expect(manifest.body.freshness_slas['/api/premium/security/kev/full']).toEqual({ max_age_seconds: 129_600 });
    expect(manifest.body.freshness_slas['/api/premium/agents/directory']).toEqual({ max_age_seconds: 129_600 });
    expect(llms.headers.get('content-type')).toContain('text/plain');
    for (const text of [...paths, info.body.wallet.address]) expect(llms.text).toContain(text);
  });

  test('each free sibling and each preview names a route that exists', () => {
    const named = endpoints.flatMap(({ access }) =>
      access.kind === 'paid' ? (access.freeSibling ?? []) : access.kind === 'preview' ? access.premium : [],
    );

    expect(named.filter((path) => !endpoints.some((endpoint) => endpoint.path === path))).toEqual([]);
  });

  test('a free answer has an ETag, and asking again with it gives 304', async () => {
    const api = await samplesFleet();
    const path = urlFor({ path: '/api/security/kev' }, { limit: 2 });
    const first = await api.get(path);

    expect((await api.get(path, { headers: { 'if-none-match': first.headers.get('etag') } })).status).toBe(304);
  });
});

describeRecorded('on the real recording', () => {
  test.each(dataRoutes.filter(([, { path }]) => RECORDED_QUERIES[path] !== null))(
    '%s has one status and one charge',
    async (_id, endpoint) => {
      const query = RECORDED_QUERIES[endpoint.path];
      await expectOutcome(await recordedFleet(), endpoint, ON_THE_RECORDING[endpoint.path], query && { query });
    },
  );
});
