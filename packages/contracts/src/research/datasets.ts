import { z } from 'zod';
import { defineDataset, MAX_AGE } from '../core/dataset';

export const SUBFIELDS = [
  'llm-architecture',
  'llm-training',
  'llm-eval',
  'llm-alignment',
  'multimodal',
  'vision',
  'speech',
  'robotics',
  'rl',
  'theory',
  'optimization',
  'efficiency',
  'retrieval',
  'agents',
  'code-generation',
  'scientific-ml',
  'fairness-safety',
  'dataset',
  'survey',
  'application',
  'other',
] as const;

export const METHODOLOGIES = [
  'new-architecture',
  'training-recipe',
  'fine-tuning',
  'eval-benchmark',
  'theoretical-analysis',
  'empirical-study',
  'dataset-release',
  'system-tooling',
  'survey',
  'position-paper',
  'application',
  'other',
] as const;

export const AFFILIATION_TYPES = ['industry', 'academia', 'government', 'nonprofit', 'mixed', 'unknown'] as const;

export const PaperTags = z.object({
  subfield_tag: z.enum(SUBFIELDS),
  methodology_bucket: z.enum(METHODOLOGIES),
  milestone_reasoning: z
    .string()
    .nullable()
    .describe("The authors' own claim, quoted from the abstract. Null unless a candidate."),
});
export type PaperTags = z.infer<typeof PaperTags>;

export const Paper = z.object({
  arxiv_id: z.string(),
  date: z.iso.date().describe('When the first version was submitted.'),
  title: z.string(),
  summary: z.string().describe('The start of the abstract.'),
  url: z.string(),
  ...PaperTags.shape,
  is_milestone_candidate: z.boolean(),
  method: z.string(),
});
export type Paper = z.infer<typeof Paper>;

export const papers = defineDataset({
  name: 'papers',
  summary: 'arXiv preprints in cs.AI, cs.LG, cs.CL and cs.CV, with their tags.',
  covers: 'records',
  record: Paper,
  key: (paper) => paper.arxiv_id,
  index: (paper) => ({
    at: `${paper.date}T00:00:00Z`,
    tags: [
      `subfield:${paper.subfield_tag}`,
      `methodology:${paper.methodology_bucket}`,
      ...(paper.is_milestone_candidate ? ['milestone'] : []),
    ],
  }),
  large: true,
});

export const paperDays = defineDataset({
  name: 'paper-days',
  summary: 'The days whose submissions have been read whole.',
  record: z.object({ date: z.iso.date(), read_on: z.iso.date() }),
  key: (day) => day.date,
  public: false,
});

export const Lab = z.object({ name: z.string(), type: z.enum(AFFILIATION_TYPES) });
export type Lab = z.infer<typeof Lab>;

export const paperAffiliations = defineDataset({
  name: 'paper-affiliations',
  summary: "The institutions of a paper's authors: from arXiv where it names them, else from OpenAlex.",
  record: z.object({ arxiv_id: z.string(), date: z.iso.date(), labs: z.array(Lab).min(1) }),
  key: (paper) => paper.arxiv_id,
  index: ({ date, labs }) => ({ at: `${date}T00:00:00Z`, tags: labs.map(({ name, type }) => `lab:${type}:${name}`) }),
  large: true,
  freshWhen: 'any-source',
});

export const KEYWORD_WINDOWS = { recent_window_days: 30, baseline_window_days: 90 } as const;

export const KeywordTrends = z.object({
  recent_papers: z.int(),
  baseline_papers: z.int(),
  keywords: z.array(
    z.object({
      keyword: z.string(),
      recent_count: z.int(),
      baseline_count: z.int(),
      lift: z.number(),
      example_arxiv_ids: z.array(z.string()),
    }),
  ),
});
export type KeywordTrends = z.infer<typeof KeywordTrends>;

export const keywordTrends = defineDataset({
  name: 'paper-keywords',
  summary: 'The phrases whose share of paper titles has grown most.',
  derivedFrom: [papers],
  record: KeywordTrends,
  key: () => 'trends',
  maxAgeSeconds: MAX_AGE.weekly,
});
