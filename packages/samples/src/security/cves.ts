import { dayAgo, daysAgo, type Sample } from '../sample';

const LIST = 'https://raw.githubusercontent.com/CVEProject/cvelistV5/main/cves';
const EPSS = 'https://api.first.org/data/v1/epss';
const CVES = [
  { id: 'CVE-1990-1001', product: 'Sample Agent Flow', age: 12, exploitation: 'none' },
  { id: 'CVE-1990-1002', product: 'Sample Model Server', age: 13, exploitation: 'active' },
  { id: 'CVE-2025-3248', product: 'langflow', age: 40, exploitation: 'active' },
];
const INVENTED = CVES.filter(({ id }) => id.startsWith('CVE-1990-'));

export const cveRecords: Sample = (now, cast) =>
  cast(CVES, INVENTED).map(({ id, product, age, exploitation }) => ({
    url: `${LIST}/${id.slice(4, 8)}/${id.slice(9, -3)}xxx/${id}.json`,
    body: {
      dataType: 'CVE_RECORD',
      cveMetadata: { cveId: id, state: 'PUBLISHED', datePublished: daysAgo(now, age).toISOString() },
      containers: {
        cna: {
          descriptions: [{ lang: 'en', value: `Invented sample, not the real record of ${id}.` }],
          affected: [{ product, versions: [{ version: '0', lessThan: '1.3.0', status: 'affected' }] }],
          metrics: [{ cvssV3_1: { baseScore: 9.8, attackVector: 'NETWORK' } }],
        },
        adp: [
          {
            providerMetadata: { shortName: 'CISA-ADP' },
            metrics: [
              {
                other: {
                  type: 'ssvc',
                  content: {
                    options: [{ Exploitation: exploitation }, { Automatable: 'yes' }, { 'Technical Impact': 'total' }],
                  },
                },
              },
            ],
          },
        ],
      },
    },
  }));

export const cveDeltas: Sample = (now) => [
  {
    url: `${LIST}/deltaLog.json`,
    body: [0, 1, 2, 5].map((age) => ({
      fetchTime: daysAgo(now, age).toISOString(),
      new: [{ cveId: `CVE-1990-200${age}` }],
      updated: [],
    })),
  },
];

export const epss: Sample = (now, cast) => {
  const point = (epss: number, age: number): object => ({
    epss: epss.toFixed(9),
    percentile: '0.900000000',
    date: dayAgo(now, age),
  });
  const scored = (cve: string, score: number): object => ({
    cve,
    ...point(score, 0),
    'time-series': [1, 2, 3].map((age) => point(score - age / 100, age)),
  });
  const asked = cast([{ id: 'CVE-2021-44228' }, ...CVES], INVENTED).map(({ id }) => id);
  return [
    { url: `${EPSS}?cve=${asked.join(',')}&scope=time-series`, body: { data: asked.map((cve) => scored(cve, 0.5)) } },
    {
      url: `${EPSS}?order=!epss&limit=100`,
      body: { data: [scored('CVE-1990-1002', 0.9), scored('CVE-1990-1003', 0.7), scored('CVE-1990-1001', 0.5)] },
    },
  ];
};
