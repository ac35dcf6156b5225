import { dayAgo, daysAgo, type Sample } from '../sample';

/** How many papers, the age of the newest in days, and what they share. Each is a day older than the one before. */
const SERIES = [
  {
    count: 8,
    age: 1,
    title: 'Origami Memory for Agents',
    abstract: 'We study agents.',
    lab: 'Dept. of Paper, Sample University',
  },
  {
    count: 2,
    age: 2,
    title: 'A Robot That Ties Laces',
    abstract: 'For the first time, a robot ties a lace.',
    lab: 'Sample Robotics Inc',
  },
  { count: 22, age: 3, title: 'Segmentation of Cloud Images', abstract: 'We use a new encoder architecture.' },
  { count: 1, age: 35, title: 'Origami Memory, a Survey', abstract: 'This survey is short.', lab: 'Sample University' },
  {
    count: 38,
    age: 40,
    title: 'Segmentation of Cloud Images',
    abstract: 'We use a new encoder architecture.',
    lab: 'Sample College',
  },
];

// Month 99 is in no real arXiv id.
const PAPERS = SERIES.flatMap((series) =>
  Array.from({ length: series.count }, (_, older) => ({ ...series, age: series.age + older })),
);
const idOf = (index: number, now: Date): string =>
  `9999.${dayAgo(now, PAPERS[index]?.age ?? 0).replaceAll('-', '')}${index}`;

export const arxiv: Sample = (now) => {
  const entries = PAPERS.map(
    ({ age, title, abstract, lab }, index) =>
      `<entry><id>http://arxiv.org/abs/${idOf(index, now)}v1</id><title>Sample: ${title}</title>` +
      `<summary>This paper is invented. ${abstract}</summary><published>${daysAgo(now, age).toISOString()}</published>` +
      `<category term="cs.AI"/><author><name>A. Sample</name>${lab ? `<arxiv:affiliation>${lab}</arxiv:affiliation>` : ''}</author></entry>`,
  );
  const namespaces =
    'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"';
  const total = `<opensearch:totalResults>${entries.length}</opensearch:totalResults>`;
  return [
    {
      url: 'https://export.arxiv.org/api/query?search_query=cat:cs.AI',
      body: `<feed ${namespaces}><id>sample</id>${total}${entries.join('')}</feed>`,
    },
  ];
};

export const openAlex: Sample = (now) => [
  {
    url: 'https://api.openalex.org/works?filter=doi:sample',
    body: {
      results: [0, 10, 11, 12].map((index) => ({
        doi: `https://doi.org/10.48550/arxiv.${idOf(index, now)}`,
        authorships: [{ institutions: [{ display_name: 'Sample Weather Foundation', type: 'nonprofit' }] }],
      })),
    },
  },
];

/** One invented author wrote every other paper, and another each of the first eight. */
export const openAlexAuthors: Sample = (now) => {
  const by = (id: string, display_name: string): object => ({ institutions: [], author: { id, display_name } });
  const results = PAPERS.map((_, index) => ({
    doi: `https://doi.org/10.48550/arxiv.${idOf(index, now)}`,
    authorships: [
      by(`SAMPLE-${index}`, `Sample Author ${index}`),
      ...(index % 2 ? [] : [by('SAMPLE-A', 'Sample Author Aspen')]),
      ...(index < 8 ? [by('SAMPLE-B', 'Sample Author Birch')] : []),
    ],
  }));
  return [{ url: 'https://api.openalex.org/works?filter=doi:sample-authors', body: { results } }];
};
