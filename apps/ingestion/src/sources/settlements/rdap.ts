import { DAY_SECONDS } from '@fairfeed/contracts';
import { registrationLookup } from '@fairfeed/contracts/settlements';
import { z } from 'zod';
import { defineLookupSource } from '../../collecting';
import { parseJson } from '../../collecting/upstream/http';

export const BOOTSTRAP = 'https://data.iana.org/rdap/dns.json';
const UNDATED = { registered_at: null, expires_at: null };

/** RFC 9224: each service is a list of top-level domains, and the base URLs of their registry. */
const Bootstrap = z.object({ services: z.array(z.tuple([z.array(z.string()), z.array(z.string())])) });
const Domain = z.object({
  objectClassName: z.literal('domain'),
  events: z.array(z.object({ eventAction: z.string(), eventDate: z.string() })).default([]),
});

export const rdap = defineLookupSource({
  lookup: registrationLookup,
  attribution: {
    source: "Each domain's registry, by RDAP",
    source_url: 'https://data.iana.org/rdap/',
    license: "Each registry's own terms",
    redistribution: 'unknown',
  },
  urls: [BOOTSTRAP],
  provenOnRealAnswer: true,
  cacheSeconds: () => DAY_SECONDS / 4,
  async fetch({ domain }, { http }) {
    const { services } = await http.json(BOOTSTRAP, Bootstrap);
    const [, servers = []] =
      services.find(([suffixes]) => suffixes.some((suffix) => domain.endsWith(`.${suffix}`))) ?? [];
    const server = servers.find((base) => base.startsWith('https://'));
    if (!server) return { state: 'no_registry' as const, ...UNDATED };

    const url = `${server}domain/${domain}`;
    const { status, body } = await http.get(url, {
      headers: { accept: 'application/rdap+json' },
      untrusted: true,
      allowStatus: [404],
      attempts: 1,
    });
    if (status === 404) return { state: 'unregistered' as const, ...UNDATED };
    const { events } = parseJson(url, body, Domain);
    const lastOf = (...actions: string[]): string | null =>
      events
        .filter(({ eventAction }) => actions.includes(eventAction))
        .flatMap(({ eventDate }) => z.coerce.date().safeParse(eventDate).data?.toISOString() ?? [])
        .sort()
        .at(-1) ?? null;
    return {
      state: 'registered' as const,
      registered_at: lastOf('registration', 'reregistration'),
      expires_at: lastOf('expiration'),
    };
  },
});
