import type { Selection } from '../api/types.ts';
import type { RemoveOptions } from '../apply/types.ts';
import type { Kind } from '../schema/kind.ts';
import type { SetOptions } from '../sets/types.ts';
import type { KubernetesObject } from '../util/object.ts';
import type { Target } from '../util/text.ts';

export interface TransformContext {
  /** With its schema. It may come from a CRD among the objects. */
  kind: Kind;
  /** The object as it names itself. */
  target: Target;
  /** Its place in the input, and so in the results. */
  index: number;
  /** Adds a warning to its result. */
  warn: (message: string) => void;
}

/** How `ensureAll` and `removeAll` read their objects. */
export interface InputOptions {
  /**
   * The descriptor of all the objects, or a function that gives those which you have. The server is not asked for these.
   * @example { kind: ({ kind }) => (kind === 'ConfigMap' ? ConfigMap : undefined) }
   */
  kind?: Kind | ((target: Target) => Kind | undefined);
  /**
   * Let an object name its kind by the plural, lower case and short names that kubectl takes.
   * @default false
   */
  anyName?: boolean;
  /**
   * Gives what to use in place of each object, of the same kind, before the first write. For undefined the object is
   * `skipped`, and if it throws the object has failed.
   * @example { transform: (object, { kind }) => (kind.namespaced ? object : undefined) }
   */
  transform?: (object: KubernetesObject, context: TransformContext) => object | undefined | Promise<object | undefined>;
}

export interface RemoveAllOptions extends RemoveOptions, SetOptions, InputOptions {
  /**
   * Each object stands for the stored ones of its kind and namespace that match, and that have its name if it has one.
   * All are listed before the first delete, and the results are theirs. With no selector, `all` is needed.
   * @example await cluster.removeAll([{ kind: 'ConfigMap' }, { kind: 'Secret' }], { matching: { labelSelector: 'app=web' } });
   */
  matching?: Pick<Selection, 'labelSelector'> & { all?: boolean };
}
