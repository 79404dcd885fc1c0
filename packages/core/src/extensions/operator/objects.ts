import type { WireObject } from '../../index.ts';
import { checkOptions } from '../../util/check-options.ts';
import { ConfigError } from '../../util/errors.ts';
import { checkNamespaces } from '../shared/namespaces.ts';
import { planInstallation, serviceOf } from './installation.ts';
import type { Settings } from './settings.ts';
import type { ObjectsOptions } from './types.ts';
import { ownNamespace, workloadObjects } from './workload.ts';

function refuse(problem: string): never {
  throw new ConfigError(`objects: ${problem}`, { id: 'invalid-option' });
}

function checkObjectsOptions(options: ObjectsOptions): void {
  checkOptions('objects', options, { namespace: 'text', image: 'text', replicas: true });
  const { namespace, image, replicas } = options;
  checkNamespaces('objects', { namespace });
  // An unset variable must not leave out the Deployment, which an application would then prune.
  if ('image' in options && !/^\S+$/.test(image ?? ''))
    refuse(`image must be like registry.example.com/name:1.0, and is ${JSON.stringify(image)}`);
  if (replicas === undefined) return;
  if (!Number.isInteger(replicas) || replicas < 0) refuse('replicas must be a whole number, 0 or more');
  if (!image) refuse('replicas needs an image');
}

/** What `Operator.objects` gives. */
export function objectsOf(settings: Settings, options: ObjectsOptions = {}): WireObject[] {
  checkObjectsOptions(options);
  const { namespace = `${settings.name}-system`, image, replicas = 2 } = options;
  return [
    ...(options.namespace === undefined ? [ownNamespace(namespace)] : []),
    ...planInstallation(settings, namespace, { service: serviceOf(settings, namespace) }).objects,
    ...(image ? workloadObjects(settings, { namespace, image, replicas }) : []),
  ];
}
