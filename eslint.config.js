import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const SOURCE = ['{packages/core,packages/cli,packages/ansible,packages/deploy,generator}/src/**/*.ts'];
const CORE = 'packages/core/src';

// Each folder of core may import those before it.
const LAYERS = [
  'util',
  'schema',
  'spec',
  'manifest',
  'connection',
  'api',
  'readiness',
  'gate',
  'apply',
  'sets',
  'client',
  'memory',
];
const ENTRY_POINTS = ['index.ts', 'entry/client.ts', 'entry/memory.ts', 'json.ts', 'manifest.ts', 'spec.ts'];
// Each extension, with the others that it may use.
const EXTENSIONS = {
  app: [],
  controller: [],
  crd: [],
  operator: ['controller', 'crd'],
  ops: [],
  task: ['app', 'ops'],
  testing: ['controller', 'crd', 'operator'],
};

// A type, a comparison or a list of allowed values may name the method. Nothing else may.
const DESTROYING_REQUESTS = [
  ":not(TSLiteralType, BinaryExpression, ArrayExpression) > Literal[value='DELETE']",
  "TemplateElement[value.raw='DELETE']",
  "Property[key.name='subresource'] Literal[value='eviction']",
  "Property[key.name='kind'] Literal[value='Eviction']",
].map((selector) => ({ selector, message: 'Only gate/send.ts deletes or evicts. See docs/architecture.md.' }));

const INSIDE_CORE = "Use core's entry points. See docs/architecture.md.";

const mayImport = (folder, allowed) => ({
  target: `${CORE}/${folder}`,
  from: CORE,
  except: [folder, ...allowed].map((path) => `./${path}`),
  message: `${folder} may import only: ${allowed.join(', ') || 'itself'}. See docs/architecture.md.`,
});
const zones = [
  ...LAYERS.map((layer, index) => mayImport(layer, LAYERS.slice(0, index))),
  mayImport('extensions/shared', ['util', ...ENTRY_POINTS]),
  ...Object.entries(EXTENSIONS).map(([name, others]) =>
    mayImport(`extensions/${name}`, [
      'util',
      'extensions/shared',
      ...ENTRY_POINTS,
      ...others.map((other) => `${other}.ts`),
    ]),
  ),
];

export default defineConfig(
  { ignores: ['**/dist', 'packages/kinds', 'packages/models', 'test/formats/*/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.{mjs,cjs}'],
    languageOptions: {
      globals: { AbortController: 'readonly', Buffer: 'readonly', console: 'readonly', process: 'readonly' },
    },
  },
  {
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, ignoreUsingDeclarations: true }],
    },
  },
  {
    files: SOURCE,
    ignores: ['**/*.test.ts'],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: SOURCE,
    ignores: ['**/*.test.ts'],
    plugins: { 'import-x': importX },
    settings: { 'import-x/extensions': ['.ts'], 'import-x/resolver-next': [createNodeResolver()] },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-relative-packages': 'error',
      'import-x/no-extraneous-dependencies': ['error', { devDependencies: false }],
    },
  },
  {
    files: SOURCE,
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ group: ['@perkind/core/*/*'], message: INSIDE_CORE }] }],
    },
  },
  {
    // As core's own extensions, it may also use util.
    files: ['packages/deploy/src/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^@perkind/core/(?!util/).*/', message: INSIDE_CORE }] },
      ],
    },
  },
  {
    files: SOURCE,
    ignores: ['**/*.test.ts', `${CORE}/gate/send.ts`],
    rules: { 'no-restricted-syntax': ['error', ...DESTROYING_REQUESTS] },
  },
);
