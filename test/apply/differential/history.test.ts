import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { unique, useOwnCluster } from '../../support/cluster.ts';
import { unmet, valueAt, withValue } from './paths.ts';
import { corpusObjects, CRD, fieldsFor, OWN } from './subjects.ts';

// Twin objects go through one random history. Where we declare one by our default strategy, kubectl applies the other.

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const seed = Number(process.env.FUZZ_SEED ?? (seconds ? Date.now() % 2 ** 31 : 1));
const HISTORIES = Number(process.env.FUZZ_HISTORIES ?? 12);

const t = useOwnCluster({ controllers: false, version: process.env.FUZZ_VERSION });
beforeAll(() => t.install(CRD));

const choice = fc.noBias(fc.nat(9999));
const edit = fc.record({ field: choice, value: choice, drops: fc.boolean(), prunes: fc.boolean() });
const WRITERS = ['apply', 'apply', 'apply', 'apply', 'client-apply', 'patch', 'replace', 'kubectl apply'];
const OTHERS = ['kubectl patch', 'kubectl patch', 'kubectl patch', 'label', 'scale', 'forget managers'];
const step = (...actions) =>
  fc.record({ action: fc.constantFrom(...actions), edits: fc.array(edit, { minLength: 1, maxLength: 4 }) });
const history = fc.record({
  subject: choice,
  isOwn: fc.boolean(),
  steps: fc
    .tuple(
      step('kubectl create', 'kubectl create', ...WRITERS),
      fc.array(step(...WRITERS, ...OTHERS), { minLength: 4, maxLength: 7 }),
      step('apply'),
    )
    .map((steps) => steps.flat()),
});

const pick = (values, number) => values[number % values.length];

/** Adds, changes or drops one field. Edits keep to a few fields of each object, so that they meet. */
function edited(object, paths, { field, value, drops, prunes }) {
  const path = pick(paths, field);
  const isDropped = drops && valueAt(object, path) !== undefined;
  return withValue(object, path, isDropped ? undefined : pick(fieldsFor(object)[path], value), prunes);
}

const withoutNodePorts = (diff) => JSON.stringify(diff).replaceAll(/,?"nodePort":\d+|(?<=nodePort",).*?(?=\})/g, '');

async function runHistory(original, { subject, steps }, tally) {
  const [ours, theirs] = [unique('ours'), unique('twin')];
  const api = t.api(await t.cluster.discover({ apiVersion: original.apiVersion, kind: original.kind }));
  const resource = `${original.kind}${original.apiVersion.includes('/') ? `.${original.apiVersion.split('/')[0]}` : ''}`;
  const all = Object.keys(fieldsFor(original));
  const paths = Array.from({ length: 5 }, (_, index) =>
    pick(all, Math.floor(subject / 7) + index * (1 + (subject % 3))),
  );
  const named = (object, name) => ({ ...object, metadata: { ...object.metadata, name, namespace: t.namespace } });
  const kubectl = (...args) => t.tryKubectl(...args).status === 0;
  const log = [];
  let manifest = original;
  /** What others have set, that we have never declared. */
  const foreign = new Map();
  const declaredOnce = new Set();

  async function ensure(strategy, object) {
    const predicted = await api.ensure(object, { strategy, check: true }).catch((error) => ({ error }));
    const result = await api.ensure(object, { strategy }).catch((error) => ({ error }));
    expect(predicted.error?.name, 'check fails where the run does').toBe(result.error?.name);
    if (result.error) return result;
    expect(predicted.action, 'check predicts the action').toBe(result.action);
    if (result.action !== 'created')
      expect(withoutNodePorts(predicted.diff), 'check predicts the diff').toBe(withoutNodePorts(result.diff));
    expect((await api.ensure(object, { strategy })).diff, 'a second run is unchanged').toEqual([]);
    return result;
  }

  async function declare(action, next) {
    const mine = named(next, ours);
    if (action.startsWith('kubectl'))
      return kubectl([action.split(' ')[1], '-f', '-'], {
        apiVersion: 'v1',
        kind: 'List',
        items: [mine, named(next, theirs)],
      });
    const { error, warnings } = await ensure(action, mine);
    const twinAccepted =
      action === 'apply'
        ? kubectl(['apply', '-f', '-'], named(next, theirs))
        : await api.ensure(named(next, theirs), { strategy: action }).then(Boolean, () => false);
    if (action === 'apply')
      tally[`${error ? 'refused' : 'accepted'}, by kubectl ${twinAccepted ? 'accepted' : 'refused'}`]++;
    // The twins may have drifted apart, so kubectl also gets a look at ours.
    if (
      error &&
      action === 'apply' &&
      twinAccepted &&
      ((await areTwins()) || kubectl(['apply', '--dry-run=server', '-f', '-'], mine))
    )
      throw error;
    if (error) return false;

    const stored = t.stored(resource, ours);
    expect(unmet(mine, stored), 'every declared value holds').toEqual([]);
    for (const [path, value] of action === 'apply' ? foreign : []) {
      const isTouched = [...declaredOnce].some(
        (other) => `${path}.`.startsWith(`${other}.`) || other.startsWith(`${path}.`),
      );
      if (isTouched || !unmet(value, valueAt(stored, path)).length) continue;
      // An atomic map is one field. Whatever else goes must have been in the way, and is reported.
      expect(warnings.join(), `${path} survives, or a warning says why not`).toMatch(/removed|took over/);
      if (!/(selector|Selector|pinned)\./.test(path)) await expectToBlock(stored, path, value);
      foreign.delete(path);
    }
    if (action !== 'apply') foreign.clear();
    return true;
  }

  const expectToBlock = (stored, path, value) =>
    expect(api.replace(withValue(stored, path, value), { check: true }), `${path} blocked ours`).rejects.toThrow();

  let before;
  const content = ({ metadata: { labels }, status, ...rest } = { metadata: {} }) =>
    JSON.stringify({ labels, ...rest }).replaceAll(/"(nodePort|clusterIP)":[^,}]+|"clusterIPs":\[.*?\]/g, '');
  const areTwins = () => before[0] === before[1];

  const foreignValue = (path, value) =>
    pick(
      fieldsFor(original)[path].filter((each) => each !== null),
      value,
    );

  async function interfere(action, [{ field, value }]) {
    const both = (verb, ...args) => kubectl([verb, resource, ours, theirs, ...args]);
    if (action === 'scale') return both('scale', `--replicas=${value % 4}`);
    if (action === 'label')
      return both('label', '--overwrite', `theirs=${value}`) && foreign.set('metadata.labels.theirs', `${value}`);
    if (action === 'forget managers') return forget(both);
    const path = pick(paths, field);
    const wanted = foreignValue(path, value);
    const stored = await api.get({ name: ours });
    // A patch of the whole field, as `kubectl edit` would send it.
    const [top, second] = path.split('.');
    const patch = [{ op: 'add', path: `/${top}${top === 'metadata' ? `/${second}` : ''}`, value: undefined }];
    const after = withValue(stored, path, wanted);
    patch[0].value = top === 'metadata' ? after.metadata[second] : after[top];
    if (!kubectl(['patch', resource, ours, '--type=json', '-p', JSON.stringify(patch)])) return;
    const twin = await api.find({ name: theirs });
    if (twin) await api.replace(withValue(twin, path, wanted)).catch(() => undefined);
    for (const other of foreign.keys()) if (other.startsWith(path) || path.startsWith(other)) foreign.delete(other);
    if (!isDeepStrictEqual(valueAt(stored, path), valueAt(await api.get({ name: ours }), path)))
      foreign.set(path, wanted);
  }

  let isForgotten = false;
  function forget(both) {
    isForgotten = both('patch', '--type=merge', '-p', '{"metadata":{"managedFields":[{}]}}');
    foreign.clear();
  }

  try {
    for (const { action, edits } of steps) {
      if (OTHERS.includes(action)) {
        const path = pick(paths, edits[0].field);
        log.push(action === 'kubectl patch' ? { action, [path]: foreignValue(path, edits[0].value) } : { action });
        if (await api.find({ name: ours })) await interfere(action, edits);
        continue;
      }
      const next = edits.reduce((object, each) => edited(object, paths, each), manifest);
      log.push({ action, ...Object.fromEntries(paths.map((path) => [path, valueAt(next, path)])) });
      for (const path of all) if (valueAt(next, path) !== undefined) declaredOnce.add(path);
      // Without managedFields we have no record of what we declared, where kubectl has its annotation.
      before = isForgotten ? [0, 1] : await Promise.all([ours, theirs].map((name) => api.find({ name }).then(content)));
      if (action.startsWith('kubectl')) foreign.clear();
      if (await declare(action, next)) manifest = next;
    }
  } catch (error) {
    const about = `FUZZ_SEED=${seed + tally.histories} FUZZ_HISTORIES=1, ${original.kind} ${original.metadata.name ?? ''}`;
    return [about, error.message, ...[error.actual, error.expected, ...log].map((entry) => JSON.stringify(entry))].join(
      '\n',
    );
  } finally {
    await Promise.all([ours, theirs].map((name) => api.remove({ name })));
  }
}

test('random histories end as they do with kubectl apply', { timeout: (seconds + 300) * 1000 }, async () => {
  const corpus = await corpusObjects();
  const tally = new Proxy({}, { get: (counts, key) => counts[key] ?? 0 });
  const failures = [];
  const end = Date.now() + seconds * 1000;
  for (; seconds ? Date.now() < end : tally.histories < HISTORIES; tally.histories++) {
    const [sample] = await fc.sample(history, { seed: seed + tally.histories, numRuns: 1, unbiased: true });
    const failure = await runHistory(
      pick(sample.isOwn || !corpus.length ? OWN : corpus, sample.subject),
      sample,
      tally,
    );
    if (failure) failures.push(failure);
  }
  if (seconds) console.log({ seed, ...tally });
  if (failures.length) throw new Error(failures.join('\n\n'));
  expect(tally['accepted, by kubectl accepted']).toBeGreaterThanOrEqual(tally.histories / 2);
});
