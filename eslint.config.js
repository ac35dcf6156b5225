import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const services = ['gateway', 'payments-ledger', 'ingestion', 'verdict-engine', 'watch-dispatcher', 'receipts-signer'];
const anyService = `(${services.join('|')})`;

const otherService = {
  regex: `^@fairfeed/${anyService}(/|$)|(^|/)${anyService}/(src|dist)(/|$)`,
  message: 'Services talk over NATS. Put what two of them share in a package.',
};

/** Keeps a service's imports pointing down its layers, and each area of the top one out of the others. */
function layered(service, layers) {
  const root = `apps/${service}/src`;
  const top = layers.at(-1);
  const areas = readdirSync(join(import.meta.dirname, root, top), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
  const forbid = (folder, names, message) => ({
    files: [`${root}/${folder}/**/*.ts`],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [otherService, { regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message }] },
      ],
    },
  });
  return [
    ...layers
      .slice(0, -1)
      .map((layer, place) => forbid(layer, layers.slice(place + 1), `${layer} lies below that, and cannot import it.`)),
    ...areas.map((area) => {
      const others = areas.filter((other) => other !== area);
      return forbid(
        `${top}/${area}`,
        [top, ...others],
        'An area imports no other. Move what they share into knowledge.',
      );
    }),
  ];
}

const dataSchema = String.raw`/\b(FROM|JOIN|INTO|UPDATE|SELECT) data\./`;

// The one rule that needs types, on floating promises, is in .oxlintrc.json: there it takes a tenth of the time.
export default defineConfig(
  { ignores: ['**/dist/', '.local/', '**/generated/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      'no-restricted-imports': ['error', { patterns: [otherService] }],
    },
  },
  {
    files: ['{apps,packages}/*/src/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  ...layered('verdict-engine', ['answering', 'knowledge', 'routes']),
  ...layered('ingestion', ['collecting', 'running', 'knowledge', 'sources']),
  {
    files: ['{apps,packages}/*/src/**/*.ts'],
    ignores: ['packages/{datastore,e2e}/**', '**/*.spec.ts', '**/testing/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          `Literal[value=${dataSchema}]`,
          `TemplateElement[value.raw=${dataSchema}]`,
          'MemberExpression[property.name=/^(source|capture|captureCounter|partition|record)$/]:matches([object.name="prisma"], [object.property.name="prisma"])',
        ].map((selector) => ({ selector, message: 'Only packages/datastore touches the data schema.' })),
      ],
    },
  },
  // The chart is held to each service's own settings.
  { files: ['infra/checks/**'], rules: { 'no-restricted-imports': 'off' } },
  { files: ['**/*.spec.ts'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
