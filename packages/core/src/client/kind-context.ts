import { Resource, type Address, type Call } from '../api/resource.ts';
import type { Session } from '../api/session.ts';
import type { CallOptions } from '../api/types.ts';
import type { Kind } from '../schema/kind.ts';
import type { Stored } from '../schema/stored.ts';
import { checkOptions, type OptionTable } from '../util/check-options.ts';
import { asObject, type JsonObject } from '../util/json.ts';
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
