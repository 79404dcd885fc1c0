import { Resource, type Address, type Call } from '../api/resource.ts';
import type { Session } from '../api/session.ts';
import type { CallOptions } from '../api/types.ts';
import type { Kind } from '../schema/kind.ts';
import type { Stored } from '../schema/stored.ts';
import { checkOptions, type OptionTable } from '../util/check-options.ts';
import { ConfigError } from '../util/errors.ts';
import { asObject, dig, isObject, type JsonObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { checkReference } from '../util/reference.ts';
import { edgeFor, type CasingEdge } from './casing.ts';

/** An object in the caller's casing. */
export type Shown = Stored<JsonObject>;

/** What the methods of `cluster.api(kind)` share: the way down to the engine, and back. */
export class KindContext {
  readonly resource: Resource;
  readonly edge: CasingEdge;

  constructor(session: Session, kind: Kind) {
    this.resource = new Resource(session, { ...kind, casing: 'wire' });
    this.edge = edgeFor(kind);
    this.resource.spell = this.edge.problem;
  }

  show(wire: JsonObject): Shown {
    return this.edge.object(wire) as Shown;
  }

  /** Where a reference sends a write. */
  addressToWrite(ref: unknown, call: Call): Address {
    checkReference(this.resource.kind, ref);
    return this.resource.address(asObject(ref), call);
  }

  /** The option `live`, in wire names. Without a resourceVersion, a write that begins from it would have no condition. */
  readLive(given: unknown): WireObject | undefined {
    if (given === undefined) return undefined;
    const { apiVersion, kind } = this.resource;
    // What is in wire names already is not converted, as a free-form key may look like a field's name in snake_case.
    const live = dig(given, 'metadata', 'resourceVersion') ? given : this.edge.toWire(given);
    const isStored = isObject(live) && dig(live, 'metadata', 'resourceVersion');
    if (isStored && live.apiVersion === apiVersion && live.kind === kind.kind) return live as WireObject;
    throw new ConfigError(`live must be a whole ${kind.kind} of ${apiVersion}, as it was read from the server`);
  }

  /** Checks a call's options, and gives what its requests share. */
  begin<Options extends CallOptions>(name: string, options: Options, table: OptionTable<Options>): Call {
    checkOptions(name, options, table);
    return { signal: options.signal, warn: this.resource.session.warn };
  }

  /** `begin`, then the work, whose errors come out in the caller's casing. */
  async run<Options extends CallOptions & { fieldManager?: string }, Value>(
    name: string,
    options: Options,
    table: OptionTable<Options>,
    work: (resource: Resource, call: Call) => Promise<Value>,
  ): Promise<Value> {
    const call = this.begin(name, options, table);
    try {
      return await work(this.resource.writingAs(options.fieldManager), call);
    } catch (error) {
      throw this.edge.error(error);
    }
  }
}
