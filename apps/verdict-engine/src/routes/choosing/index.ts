export * from './handlers';
export * from './provisional';
