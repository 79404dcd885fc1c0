import type { Result } from '../api/types.ts';
import { diffSides, listChanges } from '../apply/result/diff.ts';
import { RecreateError } from '../apply/recreate/recreate-error.ts';
import type { Wait } from '../readiness/types.ts';
import { WaitError } from '../readiness/wait-error.ts';
import { toSnake, toWire } from '../schema/casing.ts';
import type { Kind } from '../schema/kind.ts';
import { toPlain } from '../util/plain.ts';
import { InvalidError, respellProblems, ValidationError, type Problem } from '../util/errors.ts';
import { isObject, type JsonObject } from '../util/json.ts';
import { describeTarget } from '../util/text.ts';
import { snakeProblem } from './snake-problems.ts';

export { toSnake, toWire };

type AnyResult = Result<JsonObject | undefined>;

/** Between the caller's casing and wire names, which are all that the engine knows. */
export interface CasingEdge {
  toWire: (input: unknown) => unknown;
  object: (wire: JsonObject) => JsonObject;
  result: (wire: AnyResult) => AnyResult;
  problem: (wire: Problem) => Problem;
  error: <Thrown>(wire: Thrown) => Thrown;
}

const same = <Value>(value: Value) => value;

export const WIRE_EDGE: CasingEdge = { toWire: same, object: same, result: same, problem: same, error: same };

/** `kind` has its schema. */
export function snakeEdge(kind: Kind): CasingEdge {
  const object = (wire: JsonObject) => toSnake(kind, wire);
  const optional = (wire: unknown) => (isObject(wire) ? object(wire) : undefined);
  const problem = (wire: Problem) => snakeProblem(kind, wire);

  function result(wire: AnyResult): AnyResult {
    const sides = diffSides(wire);
    return {
      ...wire,
      object: optional(wire.object),
      previous: optional(wire.previous),
      diff: sides ? listChanges({ before: optional(sides.before), after: optional(sides.after) }) : [],
    };
  }

  function error(wire: unknown): unknown {
    if (wire instanceof RecreateError)
      return new RecreateError(wire.target, object(wire.previous), error(wire.cause), wire.restored);
    if (wire instanceof WaitError) {
      const explanation = wire.message.slice(describeTarget(wire.target).length + ': '.length);
      const details = { object: optional(wire.object), result: wire.result && result(wire.result as AnyResult) };
      return new WaitError(wire.target, wire.reason, explanation, { ...details, causes: wire.causes });
    }
    if (wire instanceof InvalidError || wire instanceof ValidationError) respellProblems(wire, problem);
    return wire;
  }

  return {
    toWire(input) {
      // What is no plain object is left for the engine to refuse.
      const { plain, problems } = isObject(input) ? toPlain(input) : { plain: undefined, problems: [] };
      return plain && !problems.length ? toWire(kind, plain) : input;
    },
    object,
    result,
    problem,
    error: error as CasingEdge['error'],
  };
}

export const edgeFor = (kind: Kind): CasingEdge => (kind.casing === 'snake' ? snakeEdge(kind) : WIRE_EDGE);

/** A wait whose predicate sees objects as `show` gives them. */
export function waitShowing(wait: Wait<never>, show: (wire: JsonObject) => JsonObject): Wait<never> {
  const { predicate } = wait;
  return { ...wait, predicate: predicate && ((wire) => predicate(show(wire) as never)) };
}
