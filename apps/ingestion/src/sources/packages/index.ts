export { packageCohortSource } from './cohort';
export * from './pypistats';
export * from './registries';
