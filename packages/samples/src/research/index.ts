export * from './papers';
export * from './citations';
