export * from './latency-probes';
export * from './status-pages';
