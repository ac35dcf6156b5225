export { chainClient, eventually, startReceiver, type Receiver } from '@fairfeed/local-servers/testing';
export * from './api';
export * from './cli-process';
export * from './fleet';
export * from './own-fleet';
export * from './recording';
export * from './shared-fleets';
export * from './launch';
export * from './rewirable';
