export * from './freshness-report';
