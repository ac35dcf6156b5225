import { once } from 'node:events';
import { domainOf } from '@fairfeed/contracts/web';
import got, { RequestError, TimeoutError, type Agents, type PlainResponse, type Response } from 'got';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { RequestFilteringHttpAgent, RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { SourceError } from '../source-error';
import { isInvented, type OpenedResponse, type Transport, type UpstreamRequest } from './transport';

const MAX_REDIRECTS = 5;

function redirectsWithinHost({ url, headers: { location = '' } }: PlainResponse): boolean {
  return domainOf(URL.parse(location, url)?.host ?? '') === domainOf(new URL(url).host);
}

function asSourceError(error: unknown, url: string): unknown {
  if (!(error instanceof RequestError)) return error;
  const { host } = new URL(url);
  if (error.message.includes('is not allowed'))
    return new SourceError('refused', `${host} does not lead to a public address.`);
  const kind = error instanceof TimeoutError ? 'timeout' : 'unreachable';
  return new SourceError(kind, `${host} could not be read (${error.code}).`, { retryable: true });
}

/** The real upstreams. It honours `HTTPS_PROXY` and `NO_PROXY`, except for untrusted addresses, which it must resolve itself. */
export class Network implements Transport {
  private readonly publicOnly: Agents;

  /** With `standIn`, every request goes to that server instead, with its host as the start of the path. */
  constructor(
    private readonly userAgent: string,
    private readonly options: { allowedRanges?: string[]; standIn?: string } = {},
  ) {
    const { allowedRanges = [] } = options;
    const filter = { allowIPAddressList: allowedRanges };
    this.publicOnly = { http: new RequestFilteringHttpAgent(filter), https: new RequestFilteringHttpsAgent(filter) };
  }

  async open(request: UpstreamRequest): Promise<OpenedResponse> {
    const { url, method = 'GET', headers, body, untrusted, staysOnHost, timeoutMs, signal } = request;
    const { standIn } = this.options;
    if (isInvented(url) && !standIn)
      throw new SourceError('unreachable', `${url} is an invented address.`, { absent: true });
    if (request.readWith) {
      const value = await request.readWith(AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]), standIn);
      return { status: 200, headers: {}, body: [Buffer.from(JSON.stringify(value))] };
    }
    const proxy = getProxyForUrl(url);
    const agent = untrusted ? this.publicOnly : { https: proxy ? new HttpsProxyAgent(proxy) : undefined };
    const stream = got.stream(standIn ? url.replace(/^https?:\//, standIn) : url, {
      method,
      body: method === 'POST' ? (body ?? '') : undefined,
      signal,
      headers: { 'user-agent': this.userAgent, ...headers },
      agent: standIn ? {} : agent,
      timeout: { request: timeoutMs },
      followRedirect: !staysOnHost || redirectsWithinHost,
      maxRedirects: MAX_REDIRECTS,
      retry: { limit: 0 },
      throwHttpErrors: false,
    });
    async function* read(): AsyncIterable<Uint8Array> {
      try {
        yield* stream;
      } catch (error) {
        throw asSourceError(error, url);
      }
    }
    try {
      // An error between the response and the first read must not go unheard; reading reports it.
      const [response] = (await once(
        stream.on('error', () => {}),
        'response',
      )) as [Response];
      return { status: response.statusCode, headers: response.headers, body: read() };
    } catch (error) {
      throw asSourceError(error, url);
    }
  }

  heldUrls(): null {
    return null;
  }
}
