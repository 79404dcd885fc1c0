// What the modules other than k8s and k8s_info share.
import { WaitError, type Cluster, type Kind } from '../../../entry/client.ts';
import { comparableContent } from '../../../util/content.ts';
import { isObject, sameJson, type JsonObject } from '../../../util/json.ts';
import { redactSecret } from '../../../util/redact.ts';
import { isSecret } from '../../../util/secret-keys.ts';
import { withCluster } from '../connection.ts';
import { describeFailure } from '../failure.ts';
import { CONNECTION_PARAMETERS } from '../option-names.ts';
import { readParameters, type Options } from '../parameters.ts';
import { createPresenter, type Presenter } from '../present.ts';
import type { ModuleOptions } from '../module-types.ts';

export const CONFLICT_RETRIES = { tries: 8 };

export interface Context extends ModuleOptions {
  cluster: Cluster;
  options: Options;
  /** As they were given, nulls included. */
  parameters: JsonObject;
  presenter: Presenter;
  warnings: string[];
  warn: (message: string) => void;
}

/** A module that takes these parameters, besides those of the connection. */
export const defineModule =
  (name: string, names: string[], work: (context: Context) => Promise<object>) =>
  async (parameters: JsonObject, moduleOptions: ModuleOptions): Promise<object> => {
    const options = readParameters(name, parameters, [...CONNECTION_PARAMETERS, ...names]);
    const warnings: string[] = [];
    const warn = (message: string) => void warnings.push(message);
    const context = {
      ...moduleOptions,
      options,
      parameters,
      warnings,
      warn,
      presenter: createPresenter(options, warn),
    };
    const answer = await withCluster(name, options, undefined, warn, (cluster) => work({ ...context, cluster }));
    return { changed: false, ...answer, warnings: [...new Set(warnings)] };
  };

/** The answer for a write to one object. A wait that fails still reports the write. */
export async function reportWrite(
  { presenter, diff, check }: Context,
  { kind, before, after }: { kind: Kind; before: JsonObject; after: JsonObject },
  wait?: () => Promise<JsonObject>,
): Promise<JsonObject> {
  const from = comparableContent(kind, before);
  const to = comparableContent(kind, after);
  const changed = !sameJson(from, to);
  const show = (content: JsonObject, other: JsonObject, side: string) =>
    presenter.hide(isSecret(kind) ? redactSecret(content, other, side) : content);
  const sides = changed ? { before: show(from, to, 'before'), after: show(to, from, 'after') } : {};
  const done = { changed, ...(diff && { diff: sides }) };
  if (!wait || check) return { ...done, result: presenter.show(after) };

  const started = performance.now();
  const seen = (object: JsonObject) => ({
    ...done,
    result: presenter.show(object),
    duration: Math.floor((performance.now() - started) / 1000),
  });
  return wait().then(seen, (error: unknown) =>
    describeFailure(error, seen(error instanceof WaitError && isObject(error.object) ? error.object : after)),
  );
}
