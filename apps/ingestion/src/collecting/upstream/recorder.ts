import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { plainUrl, type OpenedResponse, type Transport, type UpstreamRequest } from './transport';

/** Passes requests on, and saves each answer into a recording. Recording into the same folder again adds to its history. */
export class Recorder implements Transport {
  private readonly entries: object[] = [];
  private readonly startedAt = new Date().toISOString();
  private files = 0;

  constructor(
    private readonly network: Transport,
    private readonly directory: string,
  ) {}

  async open(request: UpstreamRequest): Promise<OpenedResponse> {
    const { status, headers, body } = await this.network.open(request);
    if (status === 429 || status >= 500) return { status, headers, body };

    const file = `${new URL(request.url).hostname}/${this.startedAt.replace(/\D/g, '')}-${this.files++}`;
    const path = join(this.directory, file);
    await mkdir(dirname(path), { recursive: true });
    await pipeline(body, createWriteStream(path));
    // One time for the whole pass, so that a replay runs each source once for it.
    const captured_at = this.startedAt;
    this.entries.push({
      url: plainUrl(request.url),
      file,
      captured_at,
      content_type: headers['content-type'],
      status,
      request_body: request.body,
    });
    return { status, headers, body: createReadStream(path) };
  }

  heldUrls(): null {
    return null;
  }

  /** Writes the manifest, and returns how many answers this pass added. */
  async save(): Promise<number> {
    const path = join(this.directory, 'manifest.json');
    await mkdir(this.directory, { recursive: true });
    const earlier = JSON.parse((await readFile(path, { encoding: 'utf8', flag: 'a+' })) || '[]') as object[];
    await writeFile(path, `${JSON.stringify([...earlier, ...this.entries], null, 1)}\n`);
    return this.entries.length;
  }
}
