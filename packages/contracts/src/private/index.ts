export * from './datasets';
export * from './routes';
