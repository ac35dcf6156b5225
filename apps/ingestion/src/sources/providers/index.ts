export * from './latency-probes';
export * from './status-pages';
export * from './provider-history';
