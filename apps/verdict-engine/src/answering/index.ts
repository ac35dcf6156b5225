export type { Change, Row } from '@fairfeed/database';
export type { About, Store } from '@fairfeed/datastore';
export { defineView, type View } from '@fairfeed/datastore';
export * from './decision';
export * from './define-handler';
export * from './in-slices';
export * from './rows';
export * from './lists';
