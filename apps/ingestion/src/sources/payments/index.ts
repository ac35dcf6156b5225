export * from './ofac-addresses';
