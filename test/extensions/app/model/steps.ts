// A history: runs of the application, some of them in trouble, with others' edits in between.
import * as fc from 'fast-check';
import { KEEP_MARKS, OURS, THEIRS } from './cast.ts';

/** Picks among what is there when the step's turn comes. */
const choice = fc.nat(9999);
export const pick = (values, number) => values[number % values.length];

const chance = (percent) => fc.nat(99).map((number) => number < percent);
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const sometimes = (percent, arbitrary) => weighted([percent, arbitrary], [100 - percent, fc.constant(undefined)]);
const record = (is, fields = {}) => fc.record({ is: fc.constant(is), ...fields });

const mark = fc.constantFrom(...KEEP_MARKS);
const policy = fc.constantFrom('Delete', 'Retain');
const size = fc.integer({ min: 1, max: 3 });
const variant = fc.record({
  size,
  isRebuilt: chance(4),
  isOrdered: chance(60),
  mark: sometimes(5, mark),
  whenDeleted: policy,
  whenScaled: policy,
});

const variants = (percent) => {
  const percentFor = (role) => ({ home: 20, 'data-db-1': 20 })[role] ?? percent;
  return fc
    .record(Object.fromEntries(Object.keys(OURS).map((role) => [role, sometimes(percentFor(role), variant)])))
    .map((all) => Object.fromEntries(Object.entries(all).filter(([, one]) => one)));
};

const trouble = sometimes(
  45,
  weighted(
    [3, record('kill', { after: fc.nat(14) })],
    [1, record('pause', { after: fc.nat(10) })],
    [2, record('refused write', { target: choice })],
    [3, record('late mark', { target: choice })],
    [3, record('refused delete', { target: choice })],
  ),
);

const allowDataLoss = chance(50);
const recreate = chance(70);
const deploy = record('deploy', {
  variants: fc.oneof(variants(80), variants(55)),
  neverReady: chance(15),
  options: fc.record({ allowDataLoss, recreate, rollbackOnFailure: chance(60) }),
  trouble,
});
const run = weighted(
  [7, deploy],
  [2, record('rollback', { revision: choice, options: fc.record({ allowDataLoss, recreate }), trouble })],
  [1, record('remove', { options: fc.record({ allowDataLoss }), trouble })],
);

const role = fc.constantFrom(...Object.keys(OURS), ...Object.keys(THEIRS), ...Object.keys(THEIRS));
const edit = weighted(
  [5, record('create', { role, variant, owner: sometimes(65, choice) })],
  [5, record('own', { target: choice, owner: choice })],
  [2, record('mark', { target: choice, mark })],
  [2, record('add finalizer', { target: choice })],
  [2, record('clear finalizers')],
  [1, record('scale', { size })],
  [1, record('delete', { target: choice })],
  [1, record('unlabel', { target: choice })],
);

const first = record('deploy', { variants: variants(90), options: fc.constant({}) }).map((step) => ({
  ...step,
  variants: { side: {}, crd: {}, ...step.variants },
}));
const round = fc.tuple(fc.array(edit, { minLength: 1, maxLength: 4 }), run);
/** Whatever went before, a later run finishes the job. */
const ENDING = [{ is: 'clear finalizers' }, { is: 'remove', options: { allowDataLoss: true } }];
const history = fc.tuple(first, fc.array(round, { minLength: 4, maxLength: 7 }));

export async function stepsFor(seed) {
  const [steps] = await fc.sample(history, { seed, numRuns: 1, unbiased: true });
  return [...steps.flat(3), ...ENDING];
}
