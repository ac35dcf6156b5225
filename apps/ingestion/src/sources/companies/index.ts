export { capitalCyclesFile, fundingCommitmentsFile } from './curated-capital';
export { epochDatacenters } from './epoch-datacenters';
export { secGuidance } from './guidance/sec-guidance';
export { secFilings } from './sec-filings';
export { secAiFilings } from './sec-ai-filings';
