export * from './directory';
export * from './jobs';
export * from './signals';
export * from './usage';
