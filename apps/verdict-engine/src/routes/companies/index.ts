export { capexCycleHandler } from './capex-cycle';
export * from './company-profile';
export * from './datacenters';
export { fundingExposureHandler } from './funding-exposure';
export * from './guidance-delta';
export * from './recent-filings';
export * from './ai-filings';
