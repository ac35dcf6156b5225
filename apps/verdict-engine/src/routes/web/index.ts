export * from './agent-ready';
export * from './crawler-access';
export * from './crawler-changes';
