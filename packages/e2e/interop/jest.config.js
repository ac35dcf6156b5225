// Checks against other people's programs, which need Go or Python, or take a minute.
import { join } from 'node:path';
import root from '../../../jest.config.js';

export default {
  ...root.projects.find(({ displayName }) => displayName === 'e2e'),
  displayName: 'interop',
  rootDir: join(import.meta.dirname, '../../..'),
  testMatch: ['<rootDir>/packages/e2e/interop/*.spec.ts'],
};
