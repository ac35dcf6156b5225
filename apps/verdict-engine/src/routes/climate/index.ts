export * from './earthquakes';
