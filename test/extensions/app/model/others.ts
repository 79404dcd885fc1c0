// What others do to the cluster between two runs. Each edit gives a few words on what it did, if anything.
import { PART_OF } from '../apps.ts';
import { OURS, THEIRS, withMetadata } from './cast.ts';
import { pick } from './steps.ts';
import { FINALIZER, isGoing, isHeld, isMember, nameOf, ordinalOf, ownersOf } from './world.ts';

/** The StatefulSet's controller has its pods and claims to itself, but for marks. */
const isFree = (object) => !['Pod', 'Job'].includes(object.kind) && Number.isNaN(ordinalOf(object));
const isNamespaced = ({ metadata }) => metadata.namespace !== undefined;
const isPlain = (object) => isFree(object) && isNamespaced(object);

function ownerFor(object, objects, number) {
  const mayOwn = (owner) =>
    isFree(owner) &&
    nameOf(owner) !== nameOf(object) &&
    [undefined, object.metadata.namespace].includes(owner.metadata.namespace) &&
    !ownersOf(object).some(({ uid }) => uid === owner.metadata.uid);
  const owner = isPlain(object) && pick(objects.filter(mayOwn), number);
  return (
    owner && { apiVersion: owner.apiVersion, kind: owner.kind, name: owner.metadata.name, uid: owner.metadata.uid }
  );
}

export async function edit(world, place, step) {
  const all = await world.settle();
  const objects = all.filter((object) => !isGoing(object));
  async function change(isTarget, changesFor) {
    const object = pick(objects.filter(isTarget), step.target ?? 0);
    const changes = object && changesFor(object);
    return changes && (await world.patch(object, changes)) && `${nameOf(object)} ${JSON.stringify(changes)}`;
  }

  switch (step.is) {
    case 'create': {
      const object = { ...OURS, ...THEIRS }[step.role](place, step.variant);
      const owner = step.owner !== undefined && ownerFor(object, objects, step.owner);
      const annotations = Object.fromEntries(step.variant.mark ? [step.variant.mark] : []);
      const made = await world.create(withMetadata(object, { annotations, ownerReferences: owner ? [owner] : [] }));
      return made && `${nameOf(made)} ${JSON.stringify(annotations)}${owner ? ` owned by ${nameOf(owner)}` : ''}`;
    }
    case 'own':
      return change(isPlain, (object) => {
        const owner = ownerFor(object, objects, step.owner);
        return owner && { metadata: { ownerReferences: [...ownersOf(object), owner] } };
      });
    case 'mark':
      return change(
        ({ kind }) => kind !== 'Pod',
        () => ({ metadata: { annotations: Object.fromEntries([step.mark]) } }),
      );
    case 'add finalizer':
      return change(
        (object) => isPlain(object) && !isHeld(object),
        ({ metadata }) => ({ metadata: { finalizers: [...(metadata.finalizers ?? []), FINALIZER] } }),
      );
    case 'clear finalizers':
      for (const object of all.filter(isHeld)) await world.patch(object, { metadata: { finalizers: null } });
      return all.filter(isHeld).map(nameOf).join();
    case 'scale':
      return change(
        ({ kind }) => kind === 'StatefulSet',
        () => ({ spec: { replicas: step.size } }),
      );
    case 'unlabel':
      return change(isMember, () => ({ metadata: { labels: { [PART_OF]: null } } }));
    case 'delete': {
      const object = pick(objects.filter(isPlain), step.target);
      return object && (await world.remove(object)) && nameOf(object);
    }
  }
}
