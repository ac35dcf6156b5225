export * from './private-handlers';
