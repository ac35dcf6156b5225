export * from './capital';
export * from './cohort';
export * from './datacenters';
export * from './filings';
export * from './guidance';
export * from './us-states';
export * from './ai-filings';
