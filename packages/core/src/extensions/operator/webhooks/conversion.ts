import type { CustomKind } from '../../../crd.ts';
import { asList, asObject, asText } from '../../../util/json.ts';
import { errorMessage } from '../../../util/text.ts';
import { mapInTurns } from '../../../util/turns.ts';
import type { Route } from './route.ts';

/** Where a conversion function threw. What it threw is left out, as that may quote the object. */
function placeOfCause(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  if (!(cause instanceof Error) || !cause.stack?.includes(cause.message)) return '';
  const frame = /^ {4}(at .*:\d+:\d+\)?)$/m.exec(cause.stack.replace(cause.message, ''))?.[1];
  return frame ? `, ${frame}` : '';
}

/** Answers the API server's requests to convert objects of one kind. */
export const conversionRoute = (kind: CustomKind): Route => ({
  path: `/convert/${kind.plural}.${kind.group}`,
  review: 'ConversionReview',
  async answer({ objects, desiredAPIVersion }, log) {
    const version = (asText(desiredAPIVersion) ?? '').replace(`${kind.group}/`, '');
    try {
      const convertedObjects = await mapInTurns(asList(objects), (object) => kind.convert(asObject(object), version));
      return { result: { status: 'Success' }, convertedObjects };
    } catch (error) {
      const message = errorMessage(error);
      log({ level: 'error', message: `${message}${placeOfCause(error)}` });
      return { result: { status: 'Failure', message } };
    }
  },
});
