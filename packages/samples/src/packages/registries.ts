import { daysAgo, type Sample } from '../sample';

// Only tracked packages are read, so a stand-in's name is real. The versions, from 900 up, and the counts plainly are not.
const DESCRIPTION = 'Invented sample releases.';
const HISTORIES: Record<string, Record<string, number>> = {
  langchain: { '900.4.0': 45, '900.4.1': 20, '901.0.0': 3 },
  vllm: { '900.1.0': 80, '900.1.1': 25 },
};
const INVENTED_NAMES: Record<string, string> = {
  langchain: 'sample-agent-kit',
  vllm: 'sample-model-server',
  openai: 'sample-llm-proxy',
};

export const pypiReleases: Sample = (now, cast) =>
  Object.entries(HISTORIES).map(([name, ages]) => ({
    url: `https://pypi.org/pypi/${cast(name, INVENTED_NAMES[name])}/json`,
    body: {
      info: { version: Object.keys(ages).at(-1), summary: DESCRIPTION },
      releases: Object.fromEntries(
        Object.entries(ages).map(([version, age]) => [
          version,
          [{ upload_time_iso_8601: daysAgo(now, age).toISOString() }],
        ]),
      ),
    },
  }));

export const npmReleases: Sample = (now, cast) => [
  {
    url: `npm://packument/${cast('n8n', 'sample-agent-flow')}/`,
    body: {
      'dist-tags': { latest: '900.2.0' },
      description: DESCRIPTION,
      time: { '900.1.0': daysAgo(now, 9).toISOString(), '900.2.0': daysAgo(now, 2).toISOString() },
      versions: { '900.1.0': {}, '900.2.0': {} },
    },
  },
];

export const pypiDownloads: Sample = (_, cast) =>
  Object.entries({ langchain: [200, 1200, 4200], vllm: [100, 800, 3800], openai: [1000, 7000, 30_000] }).map(
    ([name, [last_day, last_week, last_month]]) => ({
      url: `https://pypistats.org/api/packages/${cast(name, INVENTED_NAMES[name])}/recent`,
      body: {
        data: { last_day, last_week, last_month },
        package: cast(name, INVENTED_NAMES[name]),
        type: 'recent_downloads',
      },
    }),
  );
