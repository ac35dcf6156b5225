export * from './client';
export * from './log-pages';
export * from './rate-limit';
