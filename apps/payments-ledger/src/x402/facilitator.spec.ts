import { generateKeyPairSync, verify } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Facilitator } from './facilitator';

test('each request carries a CDP token for its own method and path, and our own listing of the route', async () => {
  const heard = [];
  const server = createServer(async (request, response) => {
    heard.push({ token: request.headers.authorization.slice('Bearer '.length), body: await json(request) });
    response.end(JSON.stringify({ isValid: true, success: true, transaction: '', network: 'eip155:8453' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const base = `127.0.0.1:${server.address().port}/platform/v2/x402`;
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const { d, x } = privateKey.export({ format: 'jwk' });
  const facilitator = new Facilitator({
    X402_FACILITATOR_URL: `http://${base}/`,
    CDP_API_KEY_ID: 'invented-key',
    CDP_API_KEY_SECRET: Buffer.concat([d, x].map((part) => Buffer.from(part, 'base64url'))).toString('base64'),
    CHAIN_NETWORK: 'base',
  });
  const call = {
    payment: { x402Version: 2 },
    offer: { url: 'https://api.example.com/paid', credits: 1, bazaar: { info: {} } },
  };

  await facilitator.verify(call);
  await facilitator.settle(call);
  server.close().closeAllConnections();

  const claims = heard.map(({ token }) => {
    const [header, payload, signature] = token.split('.');
    expect(verify(null, Buffer.from(`${header}.${payload}`), publicKey, Buffer.from(signature, 'base64url'))).toBe(
      true,
    );
    const { sub, uris, nbf, exp } = JSON.parse(Buffer.from(payload, 'base64url'));
    return [sub, uris, exp - nbf];
  });
  expect(claims).toEqual(['verify', 'settle'].map((operation) => ['invented-key', [`POST ${base}/${operation}`], 120]));
  expect(heard[1].body.paymentPayload.extensions).toEqual({ bazaar: { info: {} } });
});
