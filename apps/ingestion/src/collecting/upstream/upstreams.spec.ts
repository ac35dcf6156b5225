import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Upstreams } from './upstreams';

test('invented samples open in the sandbox alone', async () => {
  const UPSTREAM_DIR = mkdtempSync(join(tmpdir(), 'fairfeed-invented-'));
  writeFileSync(
    join(UPSTREAM_DIR, 'manifest.json'),
    JSON.stringify([
      { url: 'https://upstream.example/', file: 'a', captured_at: '2026-01-01T00:00:00Z', invented: true },
    ]),
  );
  const openIn = (SERVICE_MODE) => new Upstreams({ UPSTREAM_DIR, SERVICE_MODE } as any).open();

  expect((await openIn('sandbox')).heldUrls('https://')).toEqual(['https://upstream.example/']);
  await expect(openIn('production')).rejects.toThrow('only the sandbox');
  rmSync(UPSTREAM_DIR, { recursive: true });
});
