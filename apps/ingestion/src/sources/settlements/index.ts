export * from './hyperliquid';
export * from './publishers';
export * from './settlement-index';
export * from './manifest-lookup';
export { rdap } from './rdap';
