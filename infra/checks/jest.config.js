import { join } from 'node:path';
import base from '../../jest.config.js';

const { testEnvironment, moduleNameMapper, modulePathIgnorePatterns, transform, transformIgnorePatterns } =
  base.projects[0];

export default {
  rootDir: join(import.meta.dirname, '../..'),
  testMatch: ['<rootDir>/infra/checks/*.spec.ts', '<rootDir>/packages/e2e/src/{operations,compatibility}/*.spec.ts'],
  testTimeout: 600_000,
  maxWorkers: 1,
  verbose: true,
  testEnvironment,
  moduleNameMapper,
  modulePathIgnorePatterns,
  transform,
  transformIgnorePatterns,
};
