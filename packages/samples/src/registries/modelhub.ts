import { daysAgo, type Sample } from '../sample';

const HUB = 'https://huggingface.co/api';

export const hubCharts: Sample = (now) =>
  [2, 1, 0].flatMap((age) =>
    ['models', 'datasets', 'spaces'].map((list) => ({
      url: `${HUB}/${list}?sort=${list === 'spaces' ? 'likes' : 'downloads'}&direction=-1&limit=100`,
      capturedAt: daysAgo(now, age),
      body: [
        { id: `sample-lab/rising-${list}`, likes: 90 - 5 * age, downloads: 9000 - 1000 * age },
        { id: `sample-lab/steady-${list}`, likes: 50, downloads: 5000 },
        { id: `sample-lab/${age ? 'old' : 'new'}-${list}`, likes: 10, downloads: 1000 },
      ],
    })),
  );

export const hubTrending: Sample = (now) => [
  {
    url: `${HUB}/models?sort=trendingScore&full=true&limit=100`,
    capturedAt: daysAgo(now, 2),
    body: [
      { id: 'sample-lab/Sample-Wren-8B-Instruct', likes: 100, downloads: 999, pipeline_tag: 'text-generation' },
      { id: 'sample-studio/sample-painter-2', likes: 20, downloads: 99, pipeline_tag: 'text-to-image' },
    ].map((model) => ({ ...model, trendingScore: model.likes / 2, lastModified: daysAgo(now, 3).toISOString() })),
  },
];

export const hubLeaderboard: Sample = (now) =>
  [8, 3].map((age) => {
    const runs: [name: string, score: number, licence: string][] = [
      ['sample-wren', age > 7 ? 30 : 45, age > 7 ? 'other' : 'apache-2.0'],
      ['sample-finch', 40, 'mit'],
      [age > 7 ? 'sample-dodo' : 'sample-swift', 20, 'mit'],
    ];
    const rows = runs.map(([name, score, licence], row_idx) => ({
      row_idx,
      row: { model_name: `sample-lab/${name}`, category: 'overall', rating: score, license: licence },
    }));
    return {
      url: 'https://datasets-server.huggingface.co/rows?dataset=lmarena-ai/leaderboard-dataset&config=text&split=latest&length=100&offset=0',
      capturedAt: daysAgo(now, age),
      body: { rows, num_rows_total: rows.length },
    };
  });
