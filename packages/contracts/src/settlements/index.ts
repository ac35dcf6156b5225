export * from './datasets';
export * from './index-routes';
export * from './registry-series';
export * from './token-pulse';
export * from './payees';
