export * from './lab-productivity';
export * from './papers';
