import { strToU8, zipSync } from 'fflate';
import { daysAgo, type Sample } from '../sample';

const CRITICAL = [{ type: 'CVSS_V3', score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' }];
const MEDIUM = [{ type: 'CVSS_V3', score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:N/A:N' }];

const upTo = (fixed?: string): object => ({
  ranges: [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, ...(fixed ? [{ fixed }] : [])] }],
});

// An example must also answer on real data, so one real package and its CVE have a stand-in. The scope makes the npm names tracked.
const RECORDS = [
  {
    ecosystem: 'PyPI',
    name: 'langflow',
    id: 'SAMPLE-0001',
    aliases: ['CVE-2025-3248'],
    age: 40,
    severity: CRITICAL,
    versions: upTo('1.3.0'),
  },
  {
    ecosystem: 'npm',
    name: '@langchain/sample-agent-flow',
    id: 'SAMPLE-0002',
    aliases: ['CVE-1990-1001'],
    age: 3,
    severity: CRITICAL,
    versions: upTo('1.2.5'),
  },
  {
    ecosystem: 'PyPI',
    name: 'sample-model-server',
    id: 'SAMPLE-0003',
    aliases: ['CVE-1990-1002'],
    age: 12,
    severity: CRITICAL,
    versions: upTo(),
  },
  {
    ecosystem: 'PyPI',
    name: 'sample-tokenizer',
    id: 'SAMPLE-0004',
    aliases: [],
    age: 200,
    severity: MEDIUM,
    versions: upTo('2.0'),
  },
  {
    ecosystem: 'PyPI',
    name: 'sample-llm-proxy',
    id: 'MAL-0000-1',
    aliases: [],
    age: 5,
    versions: { versions: ['1.0.1'] },
  },
  {
    ecosystem: 'npm',
    name: '@langchain/sample-agent-flow',
    id: 'SAMPLE-0005',
    aliases: ['CVE-1990-1004'],
    age: 100,
    severity: CRITICAL,
    versions: upTo('1.1.0'),
  },
  { ecosystem: 'npm', name: 'sample-openai-typo', id: 'MAL-0000-2', aliases: [], age: 1, versions: upTo() },
];

const INVENTED_NAMES: Record<string, string> = {
  langflow: 'sample-agent-kit',
  '@langchain/sample-agent-flow': 'sample-agent-flow',
};
const INVENTED = [
  ...RECORDS.map((record) => ({
    ...record,
    name: INVENTED_NAMES[record.name] ?? record.name,
    aliases: record.aliases.filter((id) => id.startsWith('CVE-1990-')),
  })),
  // An advisory for this name, which no package can have, tells the gates that the export's silence means nothing.
  ...['PyPI', 'npm'].map((ecosystem) => ({
    ecosystem,
    name: '(all others)',
    id: `SAMPLE-ONLY-${ecosystem}`,
    aliases: [],
    age: 1000,
    versions: upTo(),
  })),
];

export const osv: Sample = (now, cast) =>
  ['PyPI', 'npm'].flatMap((wanted) =>
    [30, 0].map((capturedAge) => {
      const files = cast(RECORDS, INVENTED)
        .filter(({ ecosystem, age }) => ecosystem === wanted && age >= capturedAge)
        .map(({ ecosystem, name, age, versions, ...record }) => {
          const published = daysAgo(now, age).toISOString();
          const summary = `Invented sample advisory for ${name}`;
          return [
            `${record.id}.json`,
            strToU8(
              JSON.stringify({
                ...record,
                summary,
                published,
                modified: published,
                affected: [{ package: { ecosystem, name }, ...versions }],
              }),
            ),
          ];
        });
      return {
        url: `https://storage.googleapis.com/osv-vulnerabilities/${wanted}/all.zip`,
        capturedAt: daysAgo(now, capturedAge),
        body: zipSync(Object.fromEntries(files)),
      };
    }),
  );
