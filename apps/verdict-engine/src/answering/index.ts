export type { Change, Row } from '@fairfeed/database';
export type { About, Store } from '../store/store';
export { defineView, type View } from '../store/view';
export * from './decision';
export * from './define-handler';
export * from './in-slices';
export * from './rows';
export * from './lists';
