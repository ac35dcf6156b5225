export * from './route-settings';
export * from './what-is-off';
