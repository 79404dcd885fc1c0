import type { Controller, Namespaces } from '../../controller.ts';
import type { CustomKind } from '../../crd.ts';
import { formatGroupKind } from '../../spec.ts';
import { checkOptions, type OptionTable } from '../../util/check-options.ts';
import { assertDescriptor } from '../../util/descriptor.ts';
import { ConfigError } from '../../util/errors.ts';
import { dig, isList, isObject } from '../../util/json.ts';
import { checkNamespaces, isDnsLabel } from '../shared/namespaces.ts';
import { checkCertificateOptions } from './certificates/options.ts';
import type { OperatorOptions } from './types.ts';
import { conversionGuards } from './webhooks/conversion-guard.ts';

/** Leaves room for a suffix, in the 63 characters of a Service's or a namespace's name. */
const LONGEST_NAME = 48;

const OPTIONS: OptionTable<OperatorOptions> = {
  name: 'text',
  kinds: true,
  controllers: true,
  webhooks: true,
  certificate: true,
  lease: { options: { leaseDuration: true, renewDeadline: true, retryPeriod: true } },
  namespace: 'text',
  namespaces: true,
};

function refuse(problem: string): never {
  throw new ConfigError(`operator: ${problem}`, { id: 'invalid-option' });
}

function checkName(name: string): void {
  if (!isDnsLabel(name) || !/^[a-z]/.test(name) || name.length > LONGEST_NAME)
    refuse(
      `name must be up to ${LONGEST_NAME} lower-case letters, digits and inner dashes, and begin with a letter; ` +
        `it is ${JSON.stringify(name)}`,
    );
  if (name === 'default') refuse('name cannot be "default", as every pod beside it would then have its rights');
}

function findRepeated<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item | undefined {
  return [...Map.groupBy(items, keyOf).values()].find((same) => same.length > 1)?.[0];
}

function checkKinds(kinds: readonly CustomKind[]): void {
  for (const kind of kinds) {
    assertDescriptor(kind);
    if (!isObject(kind.crd))
      refuse(
        `kinds: ${kind.kind} is not from defineKind, and so has no CRD to install. ` +
          'Leave it out: controllers and webhooks may be of any kind',
      );
  }
  const repeated =
    findRepeated(kinds, formatGroupKind) ?? findRepeated(kinds, ({ plural, group }) => `${plural}.${group}`);
  if (repeated)
    refuse(`kinds has ${repeated.plural}.${repeated.group} twice. Give a kind once; its CRD has every version`);
}

function checkControllers(controllers: readonly Controller[]): void {
  for (const [index, one] of controllers.entries())
    if (typeof dig(one, 'run') !== 'function')
      refuse(`controllers[${index}] must be what controller(Kind, options) gives`);
  const named = findRepeated(controllers, ({ name }) => name);
  if (named) refuse(`two controllers are called "${named.name}". Give each its own \`name\``);
  const rival = findRepeated(controllers, ({ kind, fieldManager }) => `${formatGroupKind(kind)} ${fieldManager}`);
  if (rival)
    refuse(
      `two controllers of ${rival.kind.kind} have the field manager "${rival.fieldManager}", so each would prune ` +
        "the other's children and remove its status. Give each its own `fieldManager`",
    );
}

const needsConversion = ({ crd }: CustomKind) => dig(crd, 'spec', 'conversion', 'strategy') === 'Webhook';

/** The options of `operator`, checked and with their defaults. */
export function readSettings(options: OperatorOptions) {
  checkOptions('operator', options, OPTIONS);
  const { name, kinds = [], controllers = [], webhooks = [], certificate, lease } = options;
  checkName(name);
  for (const [option, value] of Object.entries({ kinds, controllers, webhooks }))
    if (!isList(value)) refuse(`${option} must be a list`);
  checkKinds(kinds);
  checkControllers(controllers);
  for (const [index, one] of webhooks.entries())
    if (!isObject(dig(one, 'kind')) || !isObject(dig(one, 'options')))
      refuse(`webhooks[${index}] must be what admission(Kind, handlers) gives`);
  checkNamespaces('operator', options);
  checkCertificateOptions(certificate);
  const namespaces = options.namespace === undefined ? options.namespaces : [options.namespace];
  const converted = kinds.filter(needsConversion);
  return {
    name,
    kinds,
    controllers,
    webhooks,
    certificate,
    lease,
    converted,
    /** All that it serves. The guards come first, as they would undo the changes of the others. */
    admissions: [...converted.flatMap(conversionGuards), ...webhooks],
    /** If not, it has no server and no certificate. */
    servesWebhooks: webhooks.length + converted.length > 0,
    scope: (namespaces ? { namespaces } : { allNamespaces: true }) as Namespaces,
  };
}

export type Settings = ReturnType<typeof readSettings>;
