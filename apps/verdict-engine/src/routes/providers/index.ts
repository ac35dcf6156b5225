export * from './status-handlers';
export * from './verdict-handlers';
export * from './status-views';
