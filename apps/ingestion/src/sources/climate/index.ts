export * from './usgs';
