import { dayAgo, daysAgo, type Sample } from '../sample';

/** The older an invented work, the more citations it has, and the fewer it has gained lately. */
export const citations: Sample = (now) =>
  [30, 0].map((age) => ({
    url: 'https://api.openalex.org/works?filter=primary_topic.subfield.id:sample',
    capturedAt: daysAgo(now, age),
    body: {
      results: Array.from({ length: 12 }, (_, index) => ({
        id: `SAMPLE-W${index + 1}`,
        doi: null,
        title: `Sample: Folding Paper Cranes, Part ${index + 1}`,
        publication_date: dayAgo(now, 60 * (index + 1)),
        cited_by_count: 100 * (index + 1) - (age ? 5 * (12 - index) : 0),
        authorships: [],
      })),
    },
  }));
