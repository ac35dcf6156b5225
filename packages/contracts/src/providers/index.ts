export * from './datasets';
export * from './status-routes';
export * from './uptime-entry';
export * from './verdict-routes';
export * from './status-views';
