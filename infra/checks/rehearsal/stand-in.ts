import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

const HOUR_MS = 3_600_000;

export interface Played {
  status: number;
  body: Buffer;
}

export interface Manners {
  /** Requests an hour. Past them a host answers 429 until the hour is over. */
  limits: Record<string, number>;
  forbidding: string[];
  redirecting: string[];
  slow: string[];
  /** These drop the connection halfway through their first answer. */
  cutting: string[];
}

export interface Seen {
  url: URL;
  at: number;
  status: number | 'cut';
}

/** One loopback server for every upstream. The host that was meant is the start of the path. */
export class StandIn {
  readonly seen: Seen[] = [];
  private readonly hours = new Map<string, { endsAt: number; used: number }>();
  private readonly server = createServer((request, response) => void this.serve(request, response));

  constructor(
    private readonly play: (url: URL, body: string) => Played,
    private readonly manners: Manners,
    private readonly spend: (ms: number) => void,
  ) {}

  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url ?? '/';
    const url = new URL(`https:/${path.replace(/^\/moved/, '')}`);
    const { host } = url;
    const { limits, forbidding, redirecting, slow, cutting } = this.manners;
    const send = (status: number, headers: object = {}, body?: Buffer): void => {
      this.seen.push({ url, at: Date.now(), status });
      response.writeHead(status, { ...headers }).end(body);
    };
    this.spend(slow.includes(host) ? 5000 : 20);

    const last = this.hours.get(host);
    const hour = last && last.endsAt > Date.now() ? last : { endsAt: Date.now() + HOUR_MS, used: 0 };
    this.hours.set(host, hour);
    if (++hour.used > (limits[host] ?? Infinity))
      return send(429, { 'retry-after': Math.ceil((hour.endsAt - Date.now()) / 1000) });
    if (forbidding.includes(host)) return send(403);
    if (redirecting.includes(host) && !path.startsWith('/moved')) return send(302, { location: `/moved${path}` });

    const { status, body } = this.play(url, await text(request));
    if (status !== 200) return send(status, {}, body);
    const etag = `"${hash('sha1', body)}"`;
    if (request.headers['if-none-match'] === etag) return send(304, { etag });
    if (cutting.includes(host) && !this.seen.some((each) => each.url.host === host)) {
      this.seen.push({ url, at: Date.now(), status: 'cut' });
      response.writeHead(200, { 'content-length': body.length });
      return void response.write(body.subarray(0, body.length / 2), () => request.socket.destroy());
    }
    const end = /^bytes=0-(\d+)$/.exec(request.headers.range ?? '')?.[1];
    send(end ? 206 : 200, { etag }, end ? body.subarray(0, Number(end) + 1) : body);
  }
}
