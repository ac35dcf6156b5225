export { arxiv } from './arxiv';
export { paperKeywords } from './keywords';
export { openAlex } from './openalex';
export { openAlexCitations } from './citations';
