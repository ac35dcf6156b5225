import { daysAgo, type Sample } from '../sample';

const REGISTRY = 'https://sample-registry.example/';
const AGES = { 'sample-deals.example': 900, 'sample-weather.example': 400, 'sample-maps.example': 25 };

export const registrations: Sample = (now) => [
  { url: 'https://data.iana.org/rdap/dns.json', body: { services: [[['example'], [REGISTRY]]] } },
  ...Object.entries(AGES).map(([domain, age]) => ({
    url: `${REGISTRY}domain/${domain}`,
    body: {
      objectClassName: 'domain',
      events: [{ eventAction: 'registration', eventDate: daysAgo(now, age).toISOString() }],
    },
  })),
];
