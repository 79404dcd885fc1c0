// The one place that decides whether an object which nobody has named may be destroyed.
import type { Session } from '../api/session.ts';
import { KEEP } from '../util/annotations.ts';
import { dig, sameJson, stringifyJson } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { isSecret } from '../util/secret-keys.ts';
import { capitalize, describeTarget, errorMessage } from '../util/text.ts';
import { Cascade, type Threat } from './cascade.ts';
import { holdsData } from './holds-data.ts';
import { findKeepMark } from '../util/keep-marks.ts';
import { turnOn } from '../util/remedy.ts';
import { Needs, needsControllerToEmpty } from './needs.ts';
import { listContents, findNeighbours, type Search } from './search.ts';
import { CRD, describeStored, isKind, isNamespace, ownerReferences } from './stored.ts';
import type { PruneRules, Refusal, StoredObject } from './types.ts';
import type { Allowed, Verdict } from './verdict.ts';

/** To `prune` is to delete for good. To `recreate` is to delete, and then create again. */
export type Act = 'prune' | 'recreate';

/** Without `protect`, the caller has named the object, and marks and dependents do not bind. */
interface Rules extends PruneRules {
  propagationPolicy?: string | undefined;
  signal?: AbortSignal | undefined;
}

const ALLOW_DATA_LOSS = turnOn('allowDataLoss');

const refuse = (cause: Refusal['cause'], reason: string, isFinal = false): Refusal => ({
  cause,
  reason,
  isFinal,
});

const adviseOnData = (session: Session) => capitalize(session.wordRemedy(ALLOW_DATA_LOSS));

const isContainer = (object: StoredObject) => isNamespace(object) || isKind(object, CRD);

function gainedOwners(live: WireObject, { isOwnWrite = () => false }: Rules) {
  const ours = (live.metadata.managedFields ?? []).filter(isOwnWrite);
  const isOurs = (uid: string) =>
    ours.some(({ fieldsV1 }) => dig(fieldsV1, 'f:metadata', 'f:ownerReferences', `k:${stringifyJson({ uid })}`));
  return ownerReferences(live).filter(({ uid }) => !isOurs(uid));
}

/** An object that must outlast the act. */
interface Guarded {
  object: StoredObject;
  why: 'declared' | 'kept' | 'pending' | 'member' | 'data';
  /** A search came upon it. It is not ours, so an owner of it that we may not read holds nothing up. */
  isFound?: boolean;
}

const WHY: Record<Guarded['why'], string> = {
  declared: 'which is declared',
  kept: 'which is to be kept',
  pending: 'which has not gone',
  member: 'which has yet to be pruned; deploy without this change first',
  data: 'which holds data',
};

class Judgement {
  readonly #act: Act;
  readonly #rules: Rules;
  readonly #search: Search;
  readonly #cascade: Cascade;
  readonly #needs: Needs;
  /** Those whose threats have yet to be stopped. */
  readonly #guarded: Guarded[] = [];
  readonly #emptiedByController = new Set<StoredObject>();
  readonly #refusals = new Map<StoredObject, Refusal>();

  constructor(session: Session, act: Act, candidates: StoredObject[], rules: Rules) {
    this.#act = act;
    this.#rules = rules;
    this.#search = { session, signal: rules.signal };
    this.#cascade = new Cascade(this.#search, candidates, {
      orphans: rules.propagationPolicy === 'Orphan',
      // Recreates are judged one by one, and another may be under way.
      trustsOtherOwners: act === 'prune',
    });
    this.#needs = new Needs(candidates);
  }

  async decide(): Promise<void> {
    const { protect: protection, staying = [], allowDataLoss } = this.#rules;
    const { going } = this.#cascade;
    if (protection) {
      for (const object of going) {
        const mark = findKeepMark(object.live);
        if (mark) this.#refuse(object, refuse('marked', `it is marked to be kept, by ${mark}`, true));
        const why = protection.hold?.(object);
        if (why) this.#refuse(object, refuse('needed', why));
      }
      await this.#refuseOwned(true);
    }
    for (const object of allowDataLoss ? [] : going) {
      const data = isSecret(object.kind) ? 'generated values' : 'data';
      if (this.#losesData(object))
        this.#refuse(
          object,
          refuse('data', `it holds ${data}. ${adviseOnData(this.#search.session)}, or annotate it ${KEEP}=true`),
        );
    }
    if (!protection || !going.size) return;

    const neighbours = await findNeighbours(this.#search, [...going], protection);
    // What does not exist yet is not lost by a recreate, as it is written afterwards.
    const declared = protection.declared().filter(({ live }) => this.#act === 'prune' || live.metadata.uid);
    this.#guardOurs(declared, neighbours);
    for (const object of staying) this.#guarded.push({ object, why: object.fate });
    this.#guardFound(neighbours, !allowDataLoss);
    await this.#stopThreats();
    await this.#guardContents(neighbours);
    await this.#stopThreats();
  }

  async verdictOn(object: StoredObject): Promise<Verdict> {
    const refusal = this.#refusals.get(object);
    return refusal ? { refusal } : this.#allow(object);
  }

  /** What is being deleted is lost already, and a Secret is created again with its generated values. */
  #losesData({ kind, live }: StoredObject): boolean {
    return holdsData(kind, live) && (this.#act === 'prune' ? !live.metadata.deletionTimestamp : !isSecret(kind));
  }

  /** An object that stays must itself outlast the rest. */
  #refuse(object: StoredObject, refusal: Refusal): void {
    if (!this.#cascade.going.delete(object)) return;
    this.#refusals.set(object, refusal);
    this.#guarded.push({ object, why: refusal.isFinal ? 'kept' : 'pending' });
  }

  /** What has gained an owner that stays is that owner's to delete. */
  async #refuseOwned(isFinal: boolean): Promise<void> {
    for (const object of this.#act === 'prune' ? this.#cascade.going : []) {
      for (const owner of gainedOwners(object.live, this.#rules)) {
        if (await this.#cascade.isOwnerGoing(object, owner)) continue;
        this.#refuse(object, refuse('owned', `it belongs to ${describeTarget(owner)}`, isFinal));
      }
    }
  }

  /** The search is newer than what the caller has, and may show an owner that came since. */
  #guardOurs(declared: StoredObject[], neighbours: StoredObject[]): void {
    const goingUids = new Set(Array.from(this.#cascade.going, ({ live }) => live.metadata.uid));
    const latest = new Map(neighbours.map(({ live }) => [live.metadata.uid, live]));
    for (const object of declared.filter(({ live }) => !goingUids.has(live.metadata.uid))) {
      this.#guarded.push({ object, why: 'declared' });
      const live = latest.get(object.live.metadata.uid);
      if (live && !sameJson(ownerReferences(live), ownerReferences(object.live)))
        this.#guarded.push({ object: { ...object, live }, why: 'declared' });
    }
    this.#cascade.learn([...neighbours, ...declared]);
  }

  #guardFound(found: StoredObject[], guardsData: boolean): void {
    const goingUids = new Set(Array.from(this.#cascade.going, ({ live }) => live.metadata.uid));
    for (const object of found) {
      const { kind, live } = object;
      if (live.metadata.deletionTimestamp) continue;
      const isCandidate = goingUids.has(live.metadata.uid);
      // Only a prune decides what becomes of a member, and reports it.
      const awaitsPrune = this.#act === 'recreate' && this.#rules.protect?.isMember?.(object);
      if (findKeepMark(live)) this.#guarded.push({ object, why: 'kept', isFound: true });
      else if (awaitsPrune && !isCandidate) this.#guarded.push({ object, why: 'member', isFound: true });
      else if (guardsData && holdsData(kind, live) && !isCandidate)
        this.#guarded.push({ object, why: 'data', isFound: true });
    }
  }

  /** Looks for marks in each Namespace and CRD that would go, be it as the dependent of something else. */
  async #guardContents(neighbours: StoredObject[]): Promise<void> {
    const { going } = this.#cascade;
    for (const container of [...going, ...neighbours].filter(isContainer)) {
      const threats = going.has(container) ? [{ by: container }] : await this.#sureThreatsTo(container);
      if (!threats.length || container.live.metadata.deletionTimestamp) continue;
      try {
        const contents = await listContents(this.#search, container);
        this.#guardFound(contents, false);
        if (needsControllerToEmpty(container, contents)) this.#emptiedByController.add(container);
      } catch (error) {
        this.#rules.signal?.throwIfAborted();
        const reason = `what is in ${describeStored(container)} cannot be listed, and may be marked to be kept. Delete it by name, or mend this: ${errorMessage(error)}`;
        for (const { by } of threats) this.#refuse(by, refuse('unsure', reason));
      }
    }
  }

  async #sureThreatsTo(object: StoredObject): Promise<Threat[]> {
    return (await this.#cascade.threatsTo(object)).filter(({ unreadable }) => !unreadable);
  }

  /** Refuses each deletion that would take a guarded object along. Every refusal adds one to guard. */
  async #stopThreats(): Promise<void> {
    while (this.#guarded.length) {
      // A reason that may pass comes first, so that nothing is let go of for good while there is one.
      const batch = this.#guarded.splice(0).sort((a, b) => Number(a.why === 'kept') - Number(b.why === 'kept'));
      const walks = batch.map(({ object, isFound }) =>
        isFound ? this.#sureThreatsTo(object) : this.#cascade.threatsTo(object),
      );
      for (const [index, threats] of (await Promise.all(walks)).entries()) {
        const guarded = batch[index] as Guarded;
        const { object, why } = guarded;
        for (const threat of threats) this.#refuse(threat.by, refusalFor(this.#search.session, threat, guarded));
        for (const needed of why === 'pending' ? this.#neededBy(object) : [])
          this.#refuse(needed, refuse('needed', `${describeStored(object)} has not gone, and may need it`));
      }
      await this.#refuseOwned(false);
    }
  }

  #neededBy(object: StoredObject): StoredObject[] {
    return [...this.#needs.declaredBy(object, this.#search.session.namespace), ...this.#needs.impliedBy(object)];
  }

  async #allow(object: StoredObject): Promise<Allowed> {
    const { uid } = object.live.metadata;
    if (!this.#rules.protect) return { uid, holdsFor: () => true, goesBefore: [], needs: [] };
    const takers = (await this.#sureThreatsTo(object)).map(({ by }) => by);
    const goesBefore = [...takers, ...this.#needs.declaredBy(object, this.#search.session.namespace)];
    const owners = new Set(ownerReferences(object.live).map((owner) => owner.uid));
    const holdsFor = (live: WireObject) =>
      !findKeepMark(live) && ownerReferences(live).every((owner) => owners.has(owner.uid));
    const isStillEmptying = isKind(object, CRD) && Boolean(object.live.metadata.deletionTimestamp);
    const awaitsController = isStillEmptying || this.#emptiedByController.has(object);
    const needs = [...takers, ...this.#neededBy(object), ...(awaitsController ? this.#needs.controllers : [])];
    return { uid, holdsFor, goesBefore, needs, awaitsController };
  }
}

function refusalFor(session: Session, { by, unreadable }: Threat, { object, why }: Guarded): Refusal {
  const name = describeStored(object);
  if (unreadable) return refuse('unsure', `that might also delete ${name}, as ${unreadable}`);
  const advice = why === 'data' ? `. ${adviseOnData(session)}` : '';
  // The Namespace or CRD of a kept object is part of what is kept.
  return refuse(
    'takes-along',
    `that would also delete ${name}, ${WHY[why]}${advice}`,
    why === 'kept' && isContainer(by),
  );
}

/** A verdict for each candidate, on the understanding that all which are allowed go together. It only reads. */
export async function judge(session: Session, act: Act, candidates: StoredObject[], rules: Rules): Promise<Verdict[]> {
  const judgement = new Judgement(session, act, candidates, rules);
  await judgement.decide();
  const verdicts: Verdict[] = [];
  for (const candidate of candidates) verdicts.push(await judgement.verdictOn(candidate));
  return verdicts;
}
