// Plays one history against a server, and has each run judged.
import { connect } from '@perkind/core';
import { app } from '@perkind/core/app';
import { unique } from '../../../support/cluster.ts';
import { startProxy } from '../../../support/proxy.ts';
import { manifestOf, neverReady, placeOf } from './cast.ts';
import { judge } from './invariants.ts';
import { edit } from './others.ts';
import { describeRun, eventsIn } from './report.ts';
import { pick } from './steps.ts';
import { SHORT_LEASE, stage } from './troubles.ts';
import { isMember, isNamedAs, pathOf, worldOf } from './world.ts';

/** For waits that never end. One that runs out on a busy machine is one more failure, which breaks no rule. */
const TIMEOUT = 1500;

const outcomeOf = (promise) => promise.catch((error) => ({ error, results: error.results ?? [] }));

class Play {
  place = placeOf(unique('model'));
  log = [];
  /** The objects of each revision, by its number. */
  #declared = new Map();

  constructor(t, proxy, tally) {
    Object.assign(this, { t, proxy, tally, world: worldOf(t.access, this.place) });
  }

  #app = (cluster, leaseDuration) => app(cluster, { name: 'shop', namespace: this.place.home, leaseDuration });

  #history = () => this.#app(this.t.cluster).history();

  /** On a connection of its own, as a command has. */
  async #call({ step, declared, revision }, check) {
    const access = { server: this.proxy.url, token: this.t.access.token, onWarning() {} };
    const cluster = await connect(access);
    const shop = this.#app(cluster, step.trouble?.is === 'pause' ? SHORT_LEASE : 60_000);
    const options = { ...step.options, check, timeout: TIMEOUT, wait: step.neverReady ?? false };
    const calls = {
      deploy: () => shop.deploy(declared, options),
      rollback: () => shop.rollback({ ...options, revision }),
      remove: () => shop.remove(options),
    };
    return outcomeOf(calls[step.is]()).finally(() => cluster.close());
  }

  /** Notes what the new revisions declare. Gives the objects that a failed deploy has gone back to. */
  async #remember({ step, declared, earlier }) {
    const added = (await this.#history()).filter(({ time }) => !earlier.some((old) => old.time === time));
    for (const { revision, restores } of added)
      this.#declared.set(revision, restores ? this.#declared.get(restores) : declared);
    const back = step.is === 'deploy' && added.find(({ restores }) => restores);
    return back ? this.#declared.get(back.revision) : [];
  }

  /** What a run begins from, and is about. Undefined for a rollback with nothing to go back to. */
  async #prepare(step) {
    const { world, place } = this;
    const before = await world.settleWithHome();
    const earlier = await this.#history();
    const revision = step.is === 'rollback' ? pick(earlier, step.revision)?.revision : undefined;
    if (step.is === 'rollback' && !revision) return undefined;
    const declared = revision
      ? this.#declared.get(revision)
      : [...manifestOf(place, step.variants ?? {}), ...(step.neverReady ? [neverReady(place)] : [])];
    const dropped = before.filter((object) => isMember(object) && !declared.some(isNamedAs(object)));
    const target = pick(step.trouble?.is === 'refused write' ? declared : dropped, step.trouble?.target);
    return { step, before, earlier, revision, declared, troubled: target && pathOf(target) };
  }

  async run(step) {
    const { world, place, proxy } = this;
    const run = await this.#prepare(step);
    if (!run) return;
    run.seen = stage(proxy, world, step.trouble, run.troubled);
    run.preview = await this.#call(run, true);
    run.previewWrites = [...run.seen.writes];
    run.outcome = await this.#call(run, false);
    // On a busy machine, a short Lease may run out before the pause.
    if (step.trouble?.is === 'pause' && run.outcome.error) run.seen.wasCut = true;
    // As if it had expired.
    await world.send('DELETE', `/apis/coordination.k8s.io/v1/namespaces/${place.home}/leases/perkind.shop`);

    // All but a scale-down shows at once, in owner references and deletion timestamps.
    run.after = await world.settle(({ kind }) => kind === 'StatefulSet');
    run.restored = await this.#remember(run);
    const hasSkipped = !run.outcome.error && run.outcome.results.some(({ action }) => action === 'skipped');
    run.retained = hasSkipped ? ((await outcomeOf(this.#app(this.t.cluster).status())).retained ?? []) : [];

    const broken = judge(run);
    this.log.push(describeRun(run, broken.length > 0));
    if (broken.length) throw new Error(broken.join('\n'));
    for (const event of eventsIn(run)) this.tally[event]++;
  }

  async edit(step) {
    const done = await edit(this.world, this.place, step);
    if (done) this.log.push(`others ${step.is}: ${done}`);
  }

  async clearAway() {
    for (const object of await this.world.read()) {
      if (object.metadata.namespace) await this.world.patch(object, { metadata: { finalizers: null } });
      else await this.world.remove(object);
    }
  }
}

/** What went wrong and what led to it, or undefined. */
export async function play(t, steps, tally) {
  const proxy = await startProxy(t.access);
  const history = new Play(t, proxy, tally);
  try {
    for (const step of steps) {
      await (step.options ? history.run(step) : history.edit(step));
      tally.steps++;
    }
  } catch (error) {
    return [error.message, ...history.log].join('\n');
  } finally {
    proxy.close();
    await history.clearAway();
  }
}
