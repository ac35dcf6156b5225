export * from './status-handlers';
export * from './verdict-handlers';
