export * from './index-series';
export * from './publisher-verdict';
export * from './registry-series';
export { tokenPulseHandler, tokenPulsePreviewHandler } from './token-pulse';
export { settlementPreviewHandler, settlementVerdictHandler } from './settlement-verdict';
