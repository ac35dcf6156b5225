import { dayAgo, daysAgo, type Sample } from '../sample';

const RULES = [
  [5, 'Additions to the Entity List'],
  [40, 'License Review Policy for Advanced Computing Toasters'],
  [90, 'Controls on Model Weights'],
] as const;

export const federalRegister: Sample = (now) => [
  {
    url: 'https://www.federalregister.gov/api/v1/documents.json?conditions[agencies][]=industry-and-security-bureau',
    body: {
      count: RULES.length,
      results: RULES.map(([age, title]) => ({
        document_number: `sample-${age}`,
        title: `Sample: ${title}`,
        type: 'Rule',
        abstract: 'This rule is invented.',
        publication_date: dayAgo(now, age),
        html_url: `https://register.sample.invalid/${age}`,
        agencies: [{ slug: 'industry-and-security-bureau' }],
      })),
    },
  },
];

/** Days ago, recipient, millions of dollars, agency and subject. */
const AWARDS = [
  [10, 'PALANTIR SAMPLE (INVENTED)', 6, 'Defense', 'software'],
  [200, 'ANDURIL SAMPLE (INVENTED)', 3, 'Defense', 'towers'],
  [30, 'SKYDIO SAMPLE (INVENTED)', 1, 'Parks', 'drones'],
  [20, 'SAMPLE NEWCOMER LLC', 3, 'Parks', 'computer vision'],
  [50, 'SAMPLE INCUMBENT INC', 1, 'Defense', 'large language models'],
  [300, 'SAMPLE INCUMBENT INC', 9, 'Defense', 'machine learning'],
] as const;

export const usaSpending: Sample = (now, cast) => [
  {
    url: 'https://api.usaspending.gov/api/v2/search/spending_by_award/',
    body: {
      page_metadata: { page: 1, hasNext: false },
      results: AWARDS.map(([age, recipient, millions, agency, subject]) => ({
        'Award ID': `SAMPLE-${age}`,
        'Recipient Name': cast<string>(recipient, recipient.replace(/^\w+ SAMPLE/, `SAMPLE VENDOR ${age}`)),
        'Award Amount': millions * 1e6,
        'Awarding Agency': `Sample Department of ${agency}`,
        'Contract Award Type': 'DEFINITIVE CONTRACT',
        'Base Obligation Date': dayAgo(now, age),
        Description: `Invented sample: ${subject}.`,
        generated_internal_id: `CONT_AWD_SAMPLE_${age}`,
        agency_slug: `sample-${agency.toLowerCase()}`,
      })),
    },
  },
];

/** Subject, days left and set-aside. */
const NOTICES = [
  ['Machine Learning for Trail Cameras', 20, null],
  ['Generative AI Help Desk', 4, 'Total Small Business Set-Aside'],
  ['Computer Vision for Mail', -3, null],
] as const;

export const samOpportunities: Sample = (now) => [
  {
    url: 'https://api.sam.gov/opportunities/v2/search?title=sample',
    body: {
      totalRecords: NOTICES.length,
      opportunitiesData: NOTICES.map(([subject, daysLeft, setAside], index) => ({
        noticeId: `sample-${index}`,
        title: `Sample: ${subject}`,
        solicitationNumber: `SAMPLE-${index}`,
        fullParentPathName: 'SAMPLE DEPARTMENT OF PARKS.INVENTED OFFICE',
        postedDate: dayAgo(now, 10 + index),
        type: 'Solicitation',
        responseDeadLine: daysAgo(now, -daysLeft).toISOString(),
        naicsCode: '541511',
        typeOfSetAsideDescription: setAside,
        active: 'Yes',
        uiLink: `https://sam.sample.invalid/${index}`,
      })),
    },
  },
];
