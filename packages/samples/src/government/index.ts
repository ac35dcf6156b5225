export * from './eu-nando';
export * from './us-federal';
export * from './screening-list';
export * from './federal-ai';
