import type { Kind, Target } from '../../entry/client.ts';
import type { TaskOptions } from './types.ts';

/** A file that Ansible's controller has read, decrypted or rendered. */
export interface BroughtFile {
  name: string;
  content: Uint8Array;
  /** It stands in only if this machine has no file at the parameter's path. */
  isFallback?: boolean | undefined;
}

/** What the collection's action plugin adds to a task. */
export interface CollectionContext {
  /** By the parameter that names them. */
  files?: Partial<Record<'template' | 'src' | 'kubeconfig', BroughtFile[]>>;
  /** What `omit` was rendered as in the templates. */
  omit?: string | undefined;
  /** A descriptor that saves asking the server for the kind and its schema. */
  knownKind?: (target: Target) => Kind | undefined;
}

export interface ModuleOptions extends Omit<TaskOptions, 'cluster'> {
  /** For a module of one kind. */
  kind?: Kind | undefined;
  /** Absent for a module of the plain library. */
  collection?: CollectionContext;
}
