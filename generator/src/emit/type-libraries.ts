// These are required, as to import TypeScript has Node scan its nine megabytes twice. openapi-typescript's main module
// would also load a linter of OpenAPI documents.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
type OpenApiTypeScript = typeof import('openapi-typescript');

export const ts = require('typescript') as typeof import('typescript');
export const { astToString, tsLiteral, tsUnion } = require('openapi-typescript/dist/lib/ts.cjs') as OpenApiTypeScript;
export const { default: transformSchemaObject } = require('openapi-typescript/dist/transform/schema-object.cjs') as {
  default: OpenApiTypeScript['transformSchemaObject'];
};
