export * from './index-series';
export * from './publisher-verdict';
export * from './registry-series';
export { tokenPulseHandler, tokenPulsePreviewHandler } from './token-pulse';
export { indexSummaryHandler, settlementPreviewHandler, settlementVerdictHandler } from './settlement-verdict';
export * from './payees/handlers';
