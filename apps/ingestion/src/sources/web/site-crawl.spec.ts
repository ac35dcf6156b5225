import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasAnyData, sitePolicies, siteVisits } from '@fairfeed/contracts/web';
import { answer, collectFrom } from '../../testing/collect-from';
import { Http } from '../../collecting/upstream/http';
import { Network } from '../../collecting/upstream/network';
import { siteCrawl } from './site-crawl';
import { fetchSiteFile } from '../../knowledge/site-files';

const CURATED_DIR = mkdtempSync(join(tmpdir(), 'fairfeed-sites-'));
writeFileSync(
  join(CURATED_DIR, 'tracked-sites.yaml'),
  '- { sector: Dev Docs, hosts: [HTTPS://WWW.A.test/, b.test, c.example] }',
);
afterAll(() => rmSync(CURATED_DIR, { recursive: true }));

const PAGE = '\n<!DOCTYPE html><html><body>Welcome</body></html>';

async function crawl(files, sink?) {
  const answers = Object.fromEntries(Object.entries(files).map(([path, body]) => [`https://www.a.test/${path}`, body]));
  const run = await collectFrom(
    siteCrawl,
    { ...answers, 'https://b.test/robots.txt': '' },
    { env: { CURATED_DIR }, live: true, sink },
  );
  return { ...run, visit: run.records(siteVisits)[0], policy: run.records(sitePolicies)[0] };
}

test('an HTML page is no llms.txt, any JSON is no OpenAPI document, and a refusal is no answer', async () => {
  const { visit, records } = await crawl({
    'robots.txt': answer(404),
    'llms.txt': PAGE,
    'ai.txt': answer(403),
    'openapi.json': { error: 'not found' },
    '.well-known/x402': { x402Version: 1 },
    '.well-known/agent.json': answer(410),
  });

  expect(records(siteVisits).map(({ domain }) => domain)).toEqual(['a.test', 'b.test']);
  expect(visit.bots.GPTBot).toBe('allowed');
  expect(visit.files).toEqual({ llmsTxt: false, aiTxt: null, openapi: false, x402: true, agentJson: false });
});

test.each([
  ['503', answer(503)],
  ['403', answer(403)],
  ['429', answer(429)],
  ['an HTML page', PAGE],
  ['over a megabyte', '#'.repeat(2 ** 20 + 1)],
  ['nothing', undefined],
])('a robots.txt that answers %s is unknown, and changes no policy', async (_case, robots) => {
  const before = await crawl({ 'robots.txt': 'User-agent: GPTBot\nDisallow: /', 'llms.txt': '# é\n' });
  const after = await crawl({ 'robots.txt': robots }, before.sink);

  expect(before.visit).toMatchObject({ bots: { GPTBot: 'blocked' }, files: { llmsTxt: true }, llmsTxtBytes: 5 });
  expect(hasAnyData(after.visit)).toBe(false);
  expect(after.policy).toEqual(before.policy);
});

test('the crawler keeps out of what a site closes to it', async () => {
  const { visit } = await crawl({
    'robots.txt': 'User-agent: FairfeedBot\nDisallow: /llms.txt',
    'llms.txt': '# A',
    'ai.txt': 'User-agent: *',
  });

  expect(visit.files).toMatchObject({ llmsTxt: null, aiTxt: true });
});

test('a crawl that reads no site fails, and the bundled list has at least 200', async () => {
  await expect(collectFrom(siteCrawl, {})).rejects.toThrow('None of the tracked sites');
  const { records } = await collectFrom(siteCrawl, { 'https://www.bbc.com/robots.txt': '' });
  expect(records(siteVisits).length).toBeGreaterThanOrEqual(200);
});

test('a private address is not dialled, directly or by a redirect', async () => {
  let reached = 0;
  const inner = createServer((_request, response) => response.end(String(++reached)));
  await once(inner.listen(0, '127.0.0.2'), 'listening');
  const innerUrl = `http://127.0.0.2:${(inner.address() as any).port}/robots.txt`;
  const outer = createServer((_request, response) => response.writeHead(302, { location: innerUrl }).end());
  await once(outer.listen(0, '127.0.0.1'), 'listening');
  const outerUrl = `http://127.0.0.1:${(outer.address() as any).port}/robots.txt`;
  const fetchAllowing = (ranges, url) =>
    fetchSiteFile(
      new Http(new Network('TestBot', { allowedRanges: ranges }), {
        signal: new AbortController().signal,
        requestGapMs: 0,
      }),
      url,
    );

  try {
    await expect(fetchAllowing([], innerUrl)).rejects.toThrow('public address');
    await expect(fetchAllowing(['127.0.0.1'], outerUrl)).rejects.toThrow('public address');
    expect(String((await fetchAllowing(['127.0.0.0/8'], outerUrl)).body)).toBe('1');
  } finally {
    for (const server of [inner, outer]) server.close().closeAllConnections();
  }
});
