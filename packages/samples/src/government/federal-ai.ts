import { dayAgo, type Sample } from '../sample';

/** Days ago, type, agency, title, and days until comments close. */
const DOCUMENTS = [
  [3, 'Notice', 'Sample Weather Bureau', 'Request for Information on AI Forecasts', 40],
  [20, 'Proposed Rule', 'Sample Parks Department', 'Artificial Intelligence in Trail Cameras', 10],
  [30, 'Notice', 'Sample Parks Department', 'Picnic Table Fees', 5],
  [90, 'Proposed Rule', 'Sample Weather Bureau', 'Machine Learning in Rain Gauges', -30],
  [200, 'Presidential Document', 'Sample Executive Office', 'Artificial Intelligence for Toasters', null],
] as const;

export const federalAi: Sample = (now) => [
  {
    url: 'https://www.federalregister.gov/api/v1/documents.json?conditions[term]=artificial+intelligence',
    body: {
      count: DOCUMENTS.length,
      results: DOCUMENTS.map(([age, type, name, title, daysLeft]) => ({
        document_number: `sample-ai-${age}`,
        title: `Sample: ${title}`,
        type,
        abstract: 'This document is invented.',
        publication_date: dayAgo(now, age),
        html_url: `https://register.sample.invalid/ai-${age}`,
        agencies: [{ name }],
        comments_close_on: daysLeft && dayAgo(now, -daysLeft),
        comment_url: daysLeft && `https://comments.sample.invalid/ai-${age}`,
      })),
    },
  },
];
