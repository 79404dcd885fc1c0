import { SharedLookups } from '../util/shared-lookups.ts';
import type { Reply, Request } from '../connection/transport.ts';
import {
  ConfigError,
  describeProblem,
  ForbiddenError,
  InvalidError,
  NotFoundError,
  ValidationError,
  type Problem,
} from '../util/errors.ts';
import { dig, isObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { apiPath, formatApiVersion, type Kind } from '../schema/kind.ts';
import { toProblem } from '../schema/unknown-fields.ts';
import { validateWire } from '../schema/validate.ts';
import { pathSegment } from '../util/reference.ts';
import { describeTarget, errorMessage, type Target } from '../util/text.ts';
import { anySignal } from '../util/time.ts';
import { errorFor, namesUnknownField, namesWrongType, parseStatus, problemInWarning } from './status-errors.ts';
import { scrub, collectSecretValues } from '../util/secrets.ts';
import { isSecret } from '../util/secret-keys.ts';
import type { Session } from './session.ts';
import type { WriteEvent } from './types.ts';

/** A checked place: an object, or with no name a collection. */
export interface Address {
  name?: string | undefined;
  namespace?: string | undefined;
}

/** What the requests of one call share. */
export interface Call {
  signal?: AbortSignal | undefined;
  warn: (message: string) => void;
  onUncertain?: () => void;
  /** The object that is being written, if the caller has read it. */
  known?: { live: WireObject | undefined };
}

export interface ResourceRequest extends Omit<Request, 'path' | 'signal' | 'onUncertain'> {
  subresource?: string | undefined;
  /** Sent to the collection, though it is about the addressed object. */
  toCollection?: boolean;
}

/** With no name, the server would book a write under the User-Agent's. */
export function withFieldManager(session: Session, fieldManager: string): Session {
  if (!fieldManager) throw new ConfigError('fieldManager is empty; give a name, or leave it out');
  return { ...session, fieldManager };
}

/** Requests for one kind, in wire names. */
export class Resource {
  readonly session: Session;
  readonly kind: Kind;
  readonly apiVersion: string;
  /** Puts a problem in the caller's casing, before it becomes the text of a warning. The client sets it. */
  spell = (problem: Problem): Problem => problem;
  readonly #described = new SharedLookups<Kind>();
  readonly #stopsDiscovery: AbortSignal | undefined;

  /** `stopsDiscovery` is for a set, which lets its writes finish after an abort, but not its look-ups. */
  constructor(session: Session, kind: Kind, stopsDiscovery?: AbortSignal) {
    this.session = session;
    this.kind = kind;
    this.apiVersion = formatApiVersion(kind);
    this.#stopsDiscovery = stopsDiscovery;
  }

  /** The descriptor with its schema, which a discovered kind fetches when it is first needed. */
  async described(signal?: AbortSignal): Promise<Kind> {
    if (this.kind.schema.root) return this.kind;
    const load = async (shared: AbortSignal) =>
      (await this.session.discovery.describe(this.kind, shared).catch(absentIfNotFound)) ?? this.kind;
    return this.#described.get('', load, this.#forDiscovery(signal));
  }

  /** The same kind, written under another field manager. */
  writingAs(fieldManager: string | undefined): Resource {
    if (fieldManager === undefined) return this;
    const resource = new Resource(withFieldManager(this.session, fieldManager), this.kind, this.#stopsDiscovery);
    resource.spell = this.spell;
    return resource;
  }

  target({ name, namespace }: Address = {}): Target {
    return { apiVersion: this.apiVersion, kind: this.kind.kind, namespace, name };
  }

  /** The namespace to use: the given one, the connection's, or none for a cluster-scoped kind. */
  namespaceFor(given: unknown, name: string | undefined, call: Call): string | undefined {
    const isGiven = given !== undefined && given !== null && given !== '';
    if (this.kind.namespaced) return pathSegment(this.target(), 'namespace', isGiven ? given : this.session.namespace);
    if (isGiven)
      call.warn(
        `${describeTarget(this.target({ name }))} is cluster-scoped: its namespace ${JSON.stringify(given)} is ignored`,
      );
    return undefined;
  }

  address(ref: { name?: unknown; namespace?: unknown } | undefined, call: Call): Address {
    const name = pathSegment(this.target(), 'name', ref?.name);
    return { name, namespace: this.namespaceFor(ref?.namespace, name, call) };
  }

  /** A write that is let finish has no signal, or only a fence. Discovery is stopped for it all the same. */
  #forDiscovery(signal: AbortSignal | undefined): AbortSignal | undefined {
    return signal && this.#stopsDiscovery ? anySignal(signal, this.#stopsDiscovery) : (signal ?? this.#stopsDiscovery);
  }

  /** Resolves to a successful reply, and throws the right error for any other. */
  async send(address: Address, request: ResourceRequest, call: Call): Promise<Reply> {
    const { subresource, toCollection, body } = request;
    if (request.method === 'GET') this.require(address.name ? 'get' : request.streaming ? 'watch' : 'list');
    const steps = [
      ...(address.namespace ? ['namespaces', address.namespace] : []),
      this.kind.plural,
      !toCollection && address.name,
      subresource,
    ];
    const path = [apiPath(this.kind), ...steps.flatMap((step) => (step ? encodeURIComponent(step) : []))].join('/');
    const hide =
      isSecret(this.kind) && request.method !== 'GET'
        ? await this.#secretHider(address, request, call)
        : <Value>(value: Value) => value;
    let reply: Reply | undefined;
    try {
      reply = await this.session.transport.send({
        ...request,
        path,
        signal: call.signal,
        onUncertain: call.onUncertain,
      });
    } finally {
      this.#announceWrite(address, request, reply);
    }

    for (const warning of reply.warnings) call.warn(describeProblem(this.spell(problemInWarning(hide(warning)))));
    if (reply.status < 300) return reply;

    const status = hide(parseStatus(reply));
    const target = this.target(address);
    // A missing object is always named. A 404 that names nothing is about the path itself.
    if (status.code === 404 && !status.details?.name)
      throw await this.session.discovery.explainMissing(
        this.kind,
        target,
        subresource,
        this.#forDiscovery(call.signal),
      );
    // The server's account of a value of the wrong type is a dump of Go, and names one at a time.
    if (namesWrongType(status) && isObject(body)) {
      const kind = await this.described(call.signal);
      const problems = (await validateWire(kind, body, false)).map((problem) => toProblem(kind, problem));
      if (problems.length) throw new InvalidError(target, status, problems);
    }
    const kind = namesUnknownField(status) ? await this.described(call.signal) : this.kind;
    throw errorFor(kind, target, status, body, this.session.wordRemedy);
  }

  /** A 404 or 409 may be the answer to the repeat of a write that had landed. */
  #announceWrite({ name, namespace }: Address, request: ResourceRequest, reply?: Reply): void {
    const { method, query, subresource, body } = request;
    const status = reply?.status ?? 500;
    const isRefused = status >= 300 && status < 500 && status !== 404 && status !== 409;
    if (method === 'GET' || query?.dryRun || isRefused) return;
    const answer = status < 300 ? (reply?.body as WireObject) : undefined;
    const preconditions = method === 'DELETE' ? (dig(body, 'preconditions') as WriteEvent['preconditions']) : undefined;
    const place = { kind: this.kind, namespace, name: name ?? answer?.metadata?.name };
    for (const listener of this.session.writeListeners) {
      try {
        listener({ ...place, method, subresource, answer, preconditions });
      } catch (error) {
        // The write has been made, and its caller must hear so.
        this.session.warn(`A listener of onWrite has failed: ${errorMessage(error)}`);
      }
    }
  }

  /** Admission sees the stored Secret as well as the new one, and may quote either. */
  async #secretHider(address: Address, { method, body }: ResourceRequest, call: Call) {
    const read = () =>
      this.find(address, call).then(
        (live) => ({ live }),
        (error: unknown) => (error instanceof ForbiddenError ? undefined : Promise.reject(error as Error)),
      );
    const known = call.known ?? (method === 'POST' ? { live: undefined } : await read());
    const values = [body, known?.live].flatMap(collectSecretValues);
    return <Value>(value: Value) => scrub(value, values, known === undefined);
  }

  async request(address: Address, request: ResourceRequest, call: Call): Promise<WireObject> {
    return (await this.send(address, request, call)).body as WireObject;
  }

  get(address: Address, call: Call): Promise<WireObject> {
    return this.request(address, { method: 'GET' }, call);
  }

  find(address: Address, call: Call): Promise<WireObject | undefined> {
    return this.get(address, call).catch(absentIfNotFound);
  }

  /** The types hide a verb that the kind lacks. This says so to callers that have none. */
  require(verb: string): void {
    const { verbs, subresources } = this.kind;
    if (verbs.includes(verb) || subresources.includes(verb)) return;
    throw new ValidationError(this.target(), [
      { path: '', message: `this kind has no "${verb}"; it has ${[...verbs, ...subresources].join(', ')}` },
    ]);
  }
}

export function absentIfNotFound(error: unknown): undefined {
  if (error instanceof NotFoundError) return undefined;
  throw error;
}
