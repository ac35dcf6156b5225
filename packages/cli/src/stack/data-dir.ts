import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DAY_MS } from '@fairfeed/contracts';
import { writeSamples } from '@fairfeed/samples';
import { z } from 'zod';
import { FACTS_FILE } from '../bundles';
import { readJsonFile, writeJsonFile } from './json-file';
import { deriveSecret, newKey } from './secrets';

export const LOCAL_DIR = '.local';

export interface DataOptions {
  live?: boolean;
  upstream?: string;
  dataDir?: string;
}

const State = z.object({
  kind: z.enum(['samples', 'live', 'recording']),
  seed: z.string(),
  token: z.string().optional(),
  samples_dated: z.string().optional(),
});
type State = z.infer<typeof State>;

const FLAG_OF = { samples: 'neither --live nor --upstream', live: '--live', recording: '--upstream' };

function kindOf({ live, upstream }: DataOptions): State['kind'] {
  if (upstream !== undefined) return 'recording';
  return live ? 'live' : 'samples';
}

/** Checks the flags and makes the folder. */
export function createDataDir(options: DataOptions): string {
  if (options.upstream !== undefined && !existsSync(join(options.upstream, 'manifest.json'))) {
    throw new Error(`${resolve(options.upstream)} is not a recording: it has no manifest.json.`);
  }
  const path = resolve(options.dataDir ?? join(LOCAL_DIR, kindOf(options)));
  mkdirSync(path, { recursive: true });
  return path;
}

/** What a local stack keeps between runs, beside its servers' own files. */
export class DataDir {
  private state: State;

  constructor(
    readonly path: string,
    private readonly options: DataOptions,
  ) {
    const kind = kindOf(options);
    this.state = readJsonFile(join(path, 'state.json'), State) ?? { kind, seed: newKey() };
    if (this.state.kind !== kind) {
      const remedy = `Start it with ${FLAG_OF[this.state.kind]}, or give another --data-dir.`;
      throw new Error(`${path} holds another kind of data (${this.state.kind}). ${remedy}`);
    }
    this.save({});
  }

  get token(): string | undefined {
    return this.state.token;
  }

  secret(purpose: string): string {
    return deriveSecret(this.state.seed, purpose);
  }

  save(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    writeJsonFile(join(this.path, 'state.json'), this.state);
  }

  /** The recording that ingestion reads, or none for the real upstreams. */
  async prepareUpstream(now: Date): Promise<string | undefined> {
    if (this.state.kind !== 'samples') return this.options.upstream && resolve(this.options.upstream);
    // The samples keep their dates for a day, so that a restart changes no record.
    const dated = new Date(this.state.samples_dated ?? 0);
    const date = now.getTime() - dated.getTime() < DAY_MS ? dated : now;
    const dir = join(this.path, 'samples');
    rmSync(dir, { recursive: true, force: true });
    await writeSamples(dir, date, process.env.SAMPLE_MODELS === 'invented' ? undefined : FACTS_FILE);
    this.save({ samples_dated: date.toISOString() });
    return dir;
  }
}
