import { availableParallelism } from 'node:os';

// Jest's ESM mode fails on Node 20, so tests run as CommonJS and libraries that ship only ESM are compiled too.
const esmOnly = [
  'badge-maker',
  '@exodus',
  '@nestjs',
  '@coinbase',
  '@noble',
  '@scure',
  '@pydantic',
  '@sec-ant',
  '@sindresorhus',
  '@seriousme',
  '@szmarczak',
  '@keyv',
  'byte-counter',
  'cacheable-.*',
  'canonicalize',
  'decompress-response',
  'form-data-encoder',
  'get-stream',
  'got',
  'is-stream',
  'jose',
  'jsonc-parser',
  'lowercase-keys',
  'mimic-response',
  'normalize-url',
  'p-cancelable',
  'p-limit',
  'request-filtering-agent',
  'responselike',
  'yocto-queue',
];

const compiler = ({ lazy }) => [
  '@swc/jest',
  {
    module: { type: 'commonjs', lazy },
    jsc: { target: 'es2023', parser: { syntax: 'typescript', decorators: true }, transform: { legacyDecorator: true } },
  },
];

const common = {
  testEnvironment: 'node',
  // Its package offers no entry to require().
  moduleNameMapper: {
    '^canonicalize$': '<rootDir>/node_modules/canonicalize/lib/canonicalize.js',
    '^@fairfeed/client$': '<rootDir>/packages/client/src',
  },
  modulePathIgnorePatterns: ['<rootDir>/.local/', '<rootDir>/(apps|packages)/[^/]+/dist/'],
  transformIgnorePatterns: [`/node_modules/(?!(.*/node_modules/)?(${esmOnly.join('|')})/)(?!.*\\.mjs$)`],
  transform: {
    // Jest compiles for a global setup only while it starts, so what it calls later must be loaded by then.
    '/harness/(global-setup|launch|cli-process)\\.ts$': compiler({ lazy: false }),
    // Each spec loads its libraries anew, so it loads only those that it comes to use.
    '\\.(m?js|ts)$': compiler({ lazy: true }),
  },
};

export default {
  testTimeout: 60_000,
  // Jest would leave one core spare, though many specs mostly wait for a fleet.
  maxWorkers: Math.min(availableParallelism(), 6),
  workerIdleMemoryLimit: '700MB',
  projects: [
    {
      ...common,
      displayName: 'unit',
      testMatch: ['<rootDir>/{apps,packages}/*/src/**/*.spec.ts'],
      testPathIgnorePatterns: ['\\.servers\\.spec\\.ts$', '<rootDir>/packages/e2e/'],
    },
    {
      ...common,
      displayName: 'servers',
      testMatch: ['<rootDir>/{apps,packages}/*/src/**/*.servers.spec.ts'],
      globalSetup: '<rootDir>/packages/local-servers/src/testing/global-setup.ts',
      globalTeardown: '<rootDir>/packages/local-servers/src/testing/global-teardown.ts',
    },
    {
      ...common,
      displayName: 'e2e',
      testMatch: ['<rootDir>/packages/e2e/src/**/*.spec.ts'],
      // These restart whole fleets, and run with the checks of the infrastructure.
      testPathIgnorePatterns: ['<rootDir>/packages/e2e/src/(operations|compatibility)/'],
      setupFilesAfterEnv: ['<rootDir>/packages/e2e/src/harness/patience.ts'],
      globalSetup: '<rootDir>/packages/e2e/src/harness/global-setup.ts',
      globalTeardown: '<rootDir>/packages/e2e/src/harness/global-teardown.ts',
    },
  ],
};
