import base from '../jest.config.js';

export default {
  ...base,
  testMatch: ['<rootDir>/infra/checks/rehearsal/*.spec.ts'],
  globalSetup: '<rootDir>/packages/local-servers/src/testing/global-setup.ts',
  globalTeardown: '<rootDir>/packages/local-servers/src/testing/global-teardown.ts',
};
