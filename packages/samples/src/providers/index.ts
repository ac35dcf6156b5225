export * from './incident-history';
export * from './probes';
export * from './status-pages';
