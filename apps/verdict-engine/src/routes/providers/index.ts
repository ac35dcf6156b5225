export * from './status-handlers';
export * from './verdict-handlers';
export * from './status-views';
export * from './latest-probes';
export * from './uptime-badge';
