import type { Job } from '@fairfeed/contracts/agents';
import { phrasesIn } from '../../knowledge/ai-markers';

/** The first that matches decides, so a "Research Engineer" is research and a "Sales Engineer" is sales. */
const RULES: [Job['category'], string[]][] = [
  ['operations', ['recruiter', 'recruiting', 'administrative', 'program manager']],
  [
    'sales',
    ['sales', 'account executive', 'customer success', 'business development', 'solutions architect', 'partnership'],
  ],
  ['research', ['research', 'researcher', 'scientist']],
  ['engineering', ['engineer', 'engineering', 'developer', 'technical staff']],
  ['design', ['design', 'designer']],
  ['marketing', ['marketing', 'communications', 'brand']],
  ['product', ['product']],
  ['policy', ['policy', 'legal', 'counsel', 'compliance']],
  ['operations', ['operations', 'finance', 'accounting', 'people', 'support']],
];

const categoryIn = (text: string | null): Job['category'] | undefined =>
  RULES.find(([, phrases]) => phrases.some(phrasesIn(text)))?.[0];

/** The role before a title's comma says most, then the whole title, then the team. */
export function jobCategory(title: string, team: string | null): Job['category'] {
  return categoryIn(title.replace(/,.*/, '')) ?? categoryIn(title) ?? categoryIn(team) ?? 'other';
}
