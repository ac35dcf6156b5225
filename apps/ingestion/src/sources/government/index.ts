export { aiPoliciesFile } from './curated-policies';
export { euNando } from './eu-nando';
export { federalRegister } from './federal-register';
export { samOpportunities } from './sam-opportunities';
export { usaSpending } from './usaspending';
export { screeningList } from './screening-list';
export { federalAi } from './federal-ai';
