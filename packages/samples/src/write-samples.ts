import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as areas from './areas';
import { curatedAdditions, LEFT_OUT_SOURCES } from './beside-answers';
import { FACT_URLS, factAnswers } from './facts/fact-answers';
import type { Cast, Sample } from './sample';

const NOTICE =
  'This recording is for trying the sandbox. The entries that manifest.json marks as invented describe nothing real.\n';

/**
 * Writes the sandbox's recording into a folder, in place of any that is there.
 * @param factsFile The bundle of real facts, which then takes the place of the invented prices, retirements and scores.
 * With it, nothing invented has a real name. Without it, the samples stand in for the real upstreams, as tests need.
 */
export function writeSamples(directory: string, now: Date = new Date(), factsFile?: string): void {
  rmSync(join(directory, 'answers'), { recursive: true, force: true });
  mkdirSync(join(directory, 'answers'), { recursive: true });
  const samples = Object.values(areas).flatMap((area) => Object.values(area) as Sample[]);
  const cast: Cast = (standIn, invented) => (factsFile ? invented : standIn);
  const made = samples.flatMap((sample) => sample(now, cast));
  const answers = factsFile
    ? [...made.filter(({ url }) => !FACT_URLS.includes(url)), ...factAnswers(factsFile, now)]
    : made;
  const manifest = answers.map(({ url, body, capturedAt = now, status, invented = true }, index) => {
    const file = `answers/${index}-${new URL(url).hostname}`;
    writeFileSync(
      join(directory, file),
      typeof body === 'string' || ArrayBuffer.isView(body) ? (body as string | Uint8Array) : JSON.stringify(body),
    );
    return { url, file, captured_at: capturedAt.toISOString(), status, invented };
  });
  writeFileSync(join(directory, 'manifest.json'), JSON.stringify(manifest, null, 1));
  writeFileSync(join(directory, 'README.txt'), NOTICE);
  if (!factsFile) return;
  writeFileSync(join(directory, 'left-out.json'), JSON.stringify(LEFT_OUT_SOURCES));
  mkdirSync(join(directory, 'curated-additions'), { recursive: true });
  for (const [file, rows] of Object.entries(curatedAdditions(now)))
    writeFileSync(join(directory, 'curated-additions', file), JSON.stringify(rows, null, 1));
}
