export * from './deployment-routes';
export * from './usage-records';
export * from './usage-route';
