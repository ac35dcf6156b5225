import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { NotModified } from '../source-error';
import { Http } from './http';
import { Network } from './network';
import { Recorder } from './recorder';
import { Recording } from './recording';

let respond;
let requests = [];
const server = createServer((request, response) => respond(request, response, requests.push(request)));
const url = (path = '/') => `http://127.0.0.1:${(server.address() as any).port}${path}`;
const http = (options = {}, transport: any = new Network('TestBot')) =>
  new Http(transport, { signal: new AbortController().signal, requestGapMs: 0, firstRetryMs: 1, ...options });

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
beforeEach(() => void (requests = []));
afterAll(() => void server.close().closeAllConnections());

test('a 503 and a cut connection are tried again', async () => {
  respond = (request, response, count) => {
    if (count === 1) return response.writeHead(503, { 'retry-after': '0' }).end();
    if (count === 2)
      return response.writeHead(200, { 'content-length': 99 }).write('par', () => request.socket.destroy());
    response.end('whole');
  };
  expect(await http().text(url())).toBe('whole');
});

test('a long Retry-After ends the run and is passed on, and a 404 is not tried again', async () => {
  respond = (request, response) => response.writeHead(request.url === '/' ? 429 : 404, { 'retry-after': '3600' }).end();

  await expect(http().get(url())).rejects.toMatchObject({ kind: 'refused', details: { retryAfterMs: 3_600_000 } });
  await expect(http().get(url('/gone?api_key=secret'))).rejects.toThrow(`${url('/gone')} answered 404.`);
  expect(requests).toHaveLength(2);
});

test('the size cap counts decompressed bytes', async () => {
  respond = (_request, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(100_000)));

  await expect(http().get(url(), { maxBytes: 50_000 })).rejects.toMatchObject({ kind: 'too_large' });
  expect((await http().get(url())).body).toHaveLength(100_000);
});

test('a request that stays on its host follows only a redirect within it', async () => {
  const elsewhere = url('/end').replace('127.0.0.1', 'localhost');
  respond = (request, response) =>
    request.url === '/end'
      ? response.end('end')
      : response.writeHead(302, { location: request.url === '/near' ? '/end' : elsewhere }).end();
  const statusOf = async (path) => (await http().get(url(path), { staysOnHost: true, allowStatus: 'any' })).status;

  expect([await statusOf('/near'), await statusOf('/far')]).toEqual([200, 302]);
  expect(requests.map((request) => request.url)).toEqual(['/near', '/end', '/far']);
});

test('a silent server times out', async () => {
  respond = () => {};
  await expect(http().get(url(), { timeoutMs: 30, attempts: 1 })).rejects.toMatchObject({ kind: 'timeout' });
});

test('a kept ETag makes the request conditional', async () => {
  respond = (request, response) =>
    response.writeHead(request.headers['if-none-match'] === '"v1"' ? 304 : 200, { etag: '"v1"' }).end();
  const first = http();
  await first.get(url());

  await expect(http({ validators: first.validators }).get(url())).rejects.toBeInstanceOf(NotModified);
});

test('an untrusted address is not dialled unless it is public or allowed', async () => {
  respond = (_request, response) => response.end('reached');

  await expect(http().get(url(), { untrusted: true })).rejects.toMatchObject({ kind: 'refused' });
  expect(requests).toHaveLength(0);
  expect(
    await http({}, new Network('TestBot', { allowedRanges: ['127.0.0.1/32'] })).text(url(), { untrusted: true }),
  ).toBe('reached');
});

test('what is recorded plays back, whatever the order of parameters, and holds no key', async () => {
  respond = (_request, response) => response.end('today');
  const directory = mkdtempSync(join(tmpdir(), 'fairfeed-record-'));
  const recorder = new Recorder(new Network('TestBot'), directory);
  await http({}, recorder).get(url('/list?b=2&a=1&api_key=secret'));
  await recorder.save();

  const playback = http({}, await Recording.load(directory));
  expect(await playback.text(url('/list?a=1&b=2'))).toBe('today');
  await expect(playback.get(url('/list?a=2'))).rejects.toMatchObject({ kind: 'unreachable' });
  expect(readFileSync(join(directory, 'manifest.json'), 'utf8')).not.toContain('secret');
  rmSync(directory, { recursive: true });
});
