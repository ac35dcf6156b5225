export * from './downloads';
export * from './releases';
