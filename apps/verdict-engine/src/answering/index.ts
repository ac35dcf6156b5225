export { groupBy, type Findings } from '@fairfeed/contracts';
export {
  defineView,
  type AgedRow,
  type Basis,
  type Change,
  type Row,
  type Store,
  type View,
} from '@fairfeed/datastore';
export * from './decision';
export * from './define-handler';
export * from './in-slices';
export * from './rows';
export * from './lists';
