import { checkOptions, FLAG, type OptionTable } from '../../util/check-options.ts';
import { ConfigError } from '../../util/errors.ts';
import { asList, isList, isObject } from '../../util/json.ts';
import type { KindOptions, PrinterColumn, ScalePaths, VersionOptions } from './types.ts';

const KIND: OptionTable<KindOptions> = {
  group: 'text',
  kind: 'text',
  plural: 'text',
  scope: ['Namespaced', 'Cluster'],
  shortNames: true,
  versions: true,
};
const SCALE: OptionTable<ScalePaths> = {
  specReplicasPath: 'text',
  statusReplicasPath: 'text',
  labelSelectorPath: 'text',
};
const VERSION: OptionTable<VersionOptions> = {
  spec: true,
  status: true,
  storage: FLAG,
  columns: true,
  scale: { options: SCALE },
  deprecated: true,
  toStorage: true,
  fromStorage: true,
};
const COLUMN: OptionTable<PrinterColumn> = {
  name: 'text',
  jsonPath: 'text',
  type: ['string', 'integer', 'number', 'boolean', 'date'],
  description: 'text',
  priority: true,
};

const GROUP = /^[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)+$/;
const LABEL = /^[a-z]([-a-z\d]{0,61}[a-z\d])?$/;
const A_LABEL = 'at most 63 lower-case letters, digits and "-", with a letter first';

const isLabel = (name: unknown) => typeof name === 'string' && LABEL.test(name);

function demand(condition: unknown, call: string, message: string): asserts condition {
  if (!condition) throw new ConfigError(`${call}: ${message}`, { id: 'invalid-option' });
}

function checkVersion(call: string, version: VersionOptions): void {
  checkOptions(call, version, VERSION);
  demand(version.spec, call, 'it needs a spec; for a kind with none, give z.object({}).optional() or the like');
  const { columns = [], scale, deprecated = false, toStorage, fromStorage } = version;
  demand(isList(columns), call, 'columns must be a list');
  for (const [index, column] of columns.entries()) {
    checkOptions(`${call}: columns[${index}]`, column, COLUMN);
    demand(column.name && column.jsonPath, call, `columns[${index}] needs a name and a jsonPath`);
  }
  const hasBothPaths = scale?.specReplicasPath && scale.statusReplicasPath;
  demand(!scale || hasBothPaths, call, 'scale needs a specReplicasPath and a statusReplicasPath');
  demand(['boolean', 'string'].includes(typeof deprecated), call, 'deprecated must be true, or the text of a warning');
  const hasBothFunctions = typeof toStorage === 'function' && typeof fromStorage === 'function';
  demand(hasBothFunctions || (!toStorage && !fromStorage), call, 'give both toStorage and fromStorage, as functions');
}

/** Refuses options that cannot make a CRD, and gives the name of the storage version. */
export function checkDefinition(options: KindOptions): string {
  checkOptions('defineKind', options, KIND);
  const { group, kind, plural, shortNames = [], versions } = options;
  // The server also names a kind of list, which adds four letters.
  demand(kind && /^[A-Z][A-Za-z\d]{0,58}$/.test(kind), 'defineKind', 'kind must be a name such as "Database"');
  demand(GROUP.test(group), kind, 'group must be a domain name with a dot in it, such as "db.example.com"');
  demand(plural === undefined || isLabel(plural), kind, `plural must be ${A_LABEL}`);
  demand(
    isList(shortNames) && asList(shortNames).every(isLabel),
    kind,
    `shortNames must be a list, each of ${A_LABEL}`,
  );

  const names = isObject(versions) ? Object.keys(versions) : [];
  demand(names.length, kind, 'versions must have at least one version, such as { v1: { spec } }');
  for (const [name, version] of Object.entries(versions)) {
    demand(isLabel(name), kind, `the name of version "${name}" must be ${A_LABEL}`);
    checkVersion(`${kind} ${name}`, version);
  }

  const [storage, another] = names.filter((name) => versions[name]?.storage ?? names.length === 1);
  demand(storage && !another, kind, `exactly one version (${names.join(', ')}) must have storage: true`);
  const isConverted = versions[storage]?.toStorage;
  demand(!isConverted, `${kind} ${storage}`, 'toStorage and fromStorage belong on the versions that are not stored');
  return storage;
}
