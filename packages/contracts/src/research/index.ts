export * from './datasets';
export * from './routes';
export * from './activity';
